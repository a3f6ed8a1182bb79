# These make their modules with glslang and SPIRV-Tools.
if(NOT REFRACT_WITH_SPIRV_TOOLS)
  return()
endif()
refract_test(spirv_reader_test refract_expect SPIRV-Tools-static)
target_compile_definitions(spirv_reader_test PRIVATE CAN_RUN_MSL=$<BOOL:${REFRACT_WITH_CLANG}>)

add_executable(run_untouched untouched/run_untouched.cc)
target_link_libraries(run_untouched PRIVATE refract_command)
set_target_properties(run_untouched PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                               ${REFRACT_OUTPUT_FOLDER}/test-bin)

set(run_programs ${CMAKE_CURRENT_SOURCE_DIR}/run_programs $<TARGET_FILE:refract> --driver vulkan)
add_test(NAME spirv_round_trip COMMAND ${run_programs} ${PROJECT_SOURCE_DIR}/test/run/wgsl)
list(APPEND run_programs --untouched $<TARGET_FILE:run_untouched>)
if(REFRACT_WITH_CLANG)
  list(APPEND run_programs --driver metal-cpu)
endif()
# tools/dxc/install provides a dxc.
add_test(NAME spirv_programs_of_dxc
         COMMAND ${run_programs} --dxc ${CMAKE_CURRENT_SOURCE_DIR}/dxc_programs)
set_tests_properties(spirv_programs_of_dxc PROPERTIES SKIP_REGULAR_EXPRESSION "dxc is not installed")
if(TARGET refract_egl_headers)
  list(APPEND run_programs --driver gl)
endif()
add_test(NAME spirv_programs COMMAND ${run_programs} ${CMAKE_CURRENT_SOURCE_DIR}/programs)
