# These make their modules with glslang and SPIRV-Tools.
if(NOT REFRACT_WITH_SPIRV_TOOLS)
  return()
endif()
refract_test(spirv_reader_test refract_api SPIRV-Tools-static)

set(run_programs ${CMAKE_CURRENT_SOURCE_DIR}/run_programs $<TARGET_FILE:refract> --driver vulkan)
add_test(NAME spirv_round_trip COMMAND ${run_programs} ${PROJECT_SOURCE_DIR}/test/run/wgsl)
if(REFRACT_WITH_CLANG)
  list(APPEND run_programs --driver metal-cpu)
endif()
add_test(NAME spirv_programs COMMAND ${run_programs} ${CMAKE_CURRENT_SOURCE_DIR}/programs)
