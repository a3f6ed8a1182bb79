if(NOT REFRACT_BUILD_DRIVER_TESTS)
  return()
endif()
add_executable(refract-benchmark main.cc)
target_link_libraries(refract-benchmark PRIVATE refract_api refract_wgsl refract_clang_loader refract_spirv
                                                refract_msl refract_opencl refract_platform benchmark::benchmark)
if(REFRACT_WITH_CLANG)
  add_dependencies(refract-benchmark refract_clang)
endif()
