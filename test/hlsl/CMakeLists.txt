refract_test(hlsl_test refract_api)

# The shaders' expectation files again, through DXC. The command exits with 3 if there is no dxc on
# the PATH; tools/dxc/install provides one.
add_test(NAME run_on_hlsl
         COMMAND refract test ${PROJECT_SOURCE_DIR}/test/run ${PROJECT_SOURCE_DIR}/examples
                 --driver hlsl --filter "*sl (hlsl")
set_tests_properties(run_on_hlsl PROPERTIES SKIP_RETURN_CODE 3)

if(REFRACT_WITH_CLANG)
  add_test(NAME kernels_on_hlsl
           COMMAND refract test shaders_from_kernels ${PROJECT_SOURCE_DIR}/examples/web --driver hlsl
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/test/run)
  set_tests_properties(kernels_on_hlsl PROPERTIES SKIP_RETURN_CODE 3)
endif()

if(REFRACT_WITH_SPIRV_TOOLS)
  add_test(NAME spirv_programs_on_hlsl
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/../spirv_reader/run_programs $<TARGET_FILE:refract> --driver hlsl
                   ../spirv_reader/programs
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(spirv_programs_on_hlsl PROPERTIES SKIP_RETURN_CODE 3)
endif()
