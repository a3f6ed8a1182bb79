if(NOT REFRACT_BUILD_TESTS OR NOT REFRACT_WITH_CLANG)
  return()
endif()
add_executable(refract-kernel-benchmark main.cc session.cc workloads.cc)
target_include_directories(refract-kernel-benchmark PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(refract-kernel-benchmark SYSTEM PRIVATE ${OPENCL_BINDINGS_FOLDER})
target_compile_definitions(
  refract-kernel-benchmark PRIVATE CL_HPP_ENABLE_EXCEPTIONS CL_HPP_TARGET_OPENCL_VERSION=300
                                   REFRACT_BENCHMARK_KERNELS="${CMAKE_CURRENT_SOURCE_DIR}/kernels.cl")
target_link_libraries(refract-kernel-benchmark PRIVATE refract_platform refract_opencl_headers
                                                       CLI11::CLI11 ${OPENCL_LOADER})

# The results are checked, and the times are not.
add_test(NAME kernel_benchmark COMMAND refract-kernel-benchmark --side 256 --seconds 0)
set_tests_properties(kernel_benchmark PROPERTIES ENVIRONMENT OCL_ICD_VENDORS=${REFRACT_OUTPUT_FOLDER}/icd)
