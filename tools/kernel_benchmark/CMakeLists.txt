if(NOT REFRACT_BUILD_DRIVER_TESTS OR NOT REFRACT_WITH_CLANG)
  return()
endif()
add_library(refract_kernel_comparison STATIC comparison.cc workloads.cc)
target_include_directories(refract_kernel_comparison PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(refract_kernel_comparison PUBLIC refract_platform PRIVATE CLI11::CLI11)

add_executable(refract-opencl-kernels opencl_main.cc)
target_compile_definitions(refract-opencl-kernels PRIVATE CL_HPP_ENABLE_EXCEPTIONS
                                                          CL_HPP_TARGET_OPENCL_VERSION=300)
target_link_libraries(refract-opencl-kernels PRIVATE refract_kernel_comparison OpenCL::HeadersCpp
                                                     refract_opencl_headers ${OPENCL_LOADER})

add_executable(refract-wgsl-kernels wgsl_main.cc)
target_link_libraries(refract-wgsl-kernels PRIVATE refract_kernel_comparison refract_api
                                                   refract_vulkan_driver)

# These tests check the kernels' results, but not their times.
set(kernels ${CMAKE_CURRENT_SOURCE_DIR}/kernels)
add_test(NAME opencl_kernels COMMAND refract-opencl-kernels ${kernels}.cl --side 256 --seconds 0)
add_test(NAME wgsl_kernels COMMAND refract-wgsl-kernels ${kernels}.wgsl --side 256 --seconds 0)
set_tests_properties(opencl_kernels PROPERTIES ENVIRONMENT
                                               OCL_ICD_VENDORS=${REFRACT_OUTPUT_FOLDER}/icd)
