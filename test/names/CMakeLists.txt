if(NOT REFRACT_WITH_CLANG)
  return()
endif()

add_test(NAME names_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/names_test.py $<TARGET_FILE:refract>
                                 ${CLANG_INSTALL_PREFIX} ${REFRACT_CLANG_HEADERS})
