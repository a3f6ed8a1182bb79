if(NOT REFRACT_WITH_CLANG)
  return()
endif()

add_test(NAME names_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/names_test.py $<TARGET_FILE:refract>
                                 ${REFRACT_LLVM_DIR} ${REFRACT_CLANG_HEADERS})
