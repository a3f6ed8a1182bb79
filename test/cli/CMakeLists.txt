if(NOT REFRACT_WITH_CLANG)
  return()
endif()

refract_test(cli_test)
add_dependencies(cli_test refract)
target_compile_definitions(cli_test PRIVATE REFRACT_COMMAND="$<TARGET_FILE:refract>")
