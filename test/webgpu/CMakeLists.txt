# Runs the shaders of the expectation files, and SPIR-V from glslang and DXC, as WGSL on wgpu-native.
# tools/setup puts that library in build-packages. Without it, the tests are skipped.
set(tests webgpu_shaders)
add_test(NAME webgpu_shaders
         COMMAND refract test ${PROJECT_SOURCE_DIR}/test/run ${PROJECT_SOURCE_DIR}/examples
                 --driver webgpu --filter ".wgsl*webgpu" --filter ".wesl*webgpu")
if(REFRACT_WITH_CLANG)
  add_test(NAME webgpu_kernels
           COMMAND refract test shaders_from_kernels hidden opencl pointers opencl_builtins/accuracy.cl
                   ${PROJECT_SOURCE_DIR}/examples --driver webgpu --filter ".cl*webgpu"
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/test/run)
  list(APPEND tests webgpu_kernels)

  find_program(CHROMIUM chromium)
  if(CHROMIUM)
    add_test(NAME webgpu_page
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run_page $<TARGET_FILE:refract> ${CHROMIUM})
  endif()
endif()
if(REFRACT_WITH_SPIRV_TOOLS)
  set(reader ${PROJECT_SOURCE_DIR}/test/spirv_reader)
  add_test(NAME webgpu_spirv
           COMMAND ${reader}/run_programs $<TARGET_FILE:refract> --driver webgpu ${reader}/programs)
  add_test(NAME webgpu_spirv_of_dxc
           COMMAND ${reader}/run_programs $<TARGET_FILE:refract> --driver webgpu
                   --dxc ${reader}/dxc_programs)
  list(APPEND tests webgpu_spirv webgpu_spirv_of_dxc)
endif()

set_tests_properties(${tests} PROPERTIES
                     SKIP_REGULAR_EXPRESSION "(wgpu-native [0-9]+|dxc) is not installed")
find_library(WGPU_LIBRARY wgpu_native HINTS ${PROJECT_SOURCE_DIR}/build-packages/wgpu/lib)
if(WGPU_LIBRARY)
  set_tests_properties(${tests} PROPERTIES ENVIRONMENT REFRACT_WEBGPU_LIBRARY=${WGPU_LIBRARY})
endif()
