refract_test(pipelines_test refract_api)
if(REFRACT_WITH_CLANG)
  add_dependencies(pipelines_test refract_clang)
endif()
