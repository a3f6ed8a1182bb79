if(REFRACT_WITH_CLANG)
  refract_test(opencl_library_test refract_api refract_drivers)
  add_dependencies(opencl_library_test refract_clang)
endif()
