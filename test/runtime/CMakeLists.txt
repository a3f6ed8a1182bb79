if(REFRACT_WITH_CLANG)
  refract_test(runtime_test refract_drivers refract_api)
  add_dependencies(runtime_test refract_clang)
endif()
