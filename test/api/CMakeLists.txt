refract_test(api_test refract_api)
if(REFRACT_WITH_CLANG)
  add_dependencies(api_test refract_clang)
endif()
