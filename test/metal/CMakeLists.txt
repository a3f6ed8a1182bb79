if(REFRACT_WITH_CLANG)
  refract_test(metal_test refract_api refract_metal_cpu refract_metal_xcrun)
  add_dependencies(metal_test refract_clang)
  # Programs that meet Metal's own rules and its drivers' faults.
  add_test(NAME metal_programs
           COMMAND refract test ${CMAKE_CURRENT_SOURCE_DIR}/programs --driver metal-cpu)
endif()
