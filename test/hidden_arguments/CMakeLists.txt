if(REFRACT_WITH_CLANG)
  refract_test(hidden_arguments_test refract_api)
  add_dependencies(hidden_arguments_test refract_clang)
endif()
