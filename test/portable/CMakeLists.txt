# What tends to differ between systems. These tests run on all of them, and need no driver or shell.
refract_test(portable_test)
add_dependencies(portable_test refract)
target_compile_definitions(portable_test PRIVATE REFRACT_COMMAND="$<TARGET_FILE:refract>")

# These two link a public library, and none of the archives that it is made from.
file(GLOB sources CONFIGURE_DEPENDS shared/*.cc)
add_executable(portable_shared ${sources} ../support/main.cc)
target_link_libraries(portable_shared PRIVATE refract::refract refract_settings GTest::gmock)
add_executable(portable_static static/main.c)
target_link_libraries(portable_static PRIVATE refract::static)
foreach(program portable_shared portable_static)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                              ${REFRACT_OUTPUT_FOLDER}/test-bin)
  add_test(NAME ${program} COMMAND ${program})
endforeach()

if(WIN32)
  # A program finds a DLL beside itself.
  add_custom_command(TARGET portable_shared POST_BUILD VERBATIM
                     COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:refract_shared>
                             $<TARGET_FILE_DIR:portable_shared>)
endif()
