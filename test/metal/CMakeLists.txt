# The expectation files in the folders here are run by ../metal_mock, on both Metal drivers.
if(REFRACT_WITH_CLANG)
  refract_test(metal_test refract_api refract_metal_cpu refract_metal_xcrun)
  add_dependencies(metal_test refract_clang)
endif()
