refract_test(workarounds_test refract_passes refract_api refract_expect)

# No workaround may change a result, so the expectation files must hold with all of them on.
if(REFRACT_WITH_CLANG)
  add_test(NAME run_with_all_workarounds
           COMMAND refract test --driver vulkan --workarounds +all layout stages textures wgsl
                   opencl/control_flow.cl opencl/wide_integers.cl
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/test/run)
endif()
