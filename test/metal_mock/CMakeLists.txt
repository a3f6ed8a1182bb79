set(root ${REFRACT_OUTPUT_FOLDER}/test-bin/mock-mac)
add_subdirectory(library)

# With this environment, a command finds the mock and shares compiled programs with metal-cpu.
set(METAL_MOCK_ENVIRONMENT REFRACT_METAL_ROOT=${root}
                           REFRACT_METAL_CPU_CACHE=${REFRACT_OUTPUT_FOLDER}/test-bin/metal-cpu-cache)
set(METAL_MOCK_ENVIRONMENT ${METAL_MOCK_ENVIRONMENT} PARENT_SCOPE)

# refract_use_metal_mock(TARGET): the test program finds the mock, unless REFRACT_METAL_ROOT is set.
add_library(metal_mock_user OBJECT user/use_mock.cc)
target_compile_definitions(metal_mock_user PRIVATE METAL_MOCK_ROOT="${root}")
function(refract_use_metal_mock target)
  target_link_libraries(${target} PRIVATE metal_mock_user)
  add_dependencies(${target} metal_mock)
endfunction()

refract_test(metal_driver_test refract_metal_driver)
refract_use_metal_mock(metal_driver_test)

add_test(NAME metal_report
         COMMAND ${PROJECT_SOURCE_DIR}/tools/metal_report $<TARGET_FILE:refract> report.txt
                 ${PROJECT_SOURCE_DIR}/examples/vector_add.cl)
set_tests_properties(metal_driver_test metal_report PROPERTIES ENVIRONMENT "${METAL_MOCK_ENVIRONMENT}")

# The example links the mock where a Mac has libobjc and the frameworks.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/metal/*.cc)
add_executable(example_metal ${sources})
target_link_libraries(example_metal PRIVATE refract::refract refract_settings metal_mock)
set_target_properties(example_metal PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME example_metal COMMAND example_metal)
set_tests_properties(example_metal PROPERTIES ENVIRONMENT "${METAL_MOCK_ENVIRONMENT}")

if(REFRACT_WITH_CLANG)
  # The mock runs second, so that it finds the programs in the cache that metal-cpu has filled.
  function(run_on_both_metal_drivers name)
    add_test(NAME ${name} COMMAND refract test --driver metal-cpu ${ARGN})
    add_test(NAME ${name}_on_mock COMMAND refract test --driver metal ${ARGN})
    set_tests_properties(${name}_on_mock PROPERTIES DEPENDS ${name})
    set_tests_properties(${name} ${name}_on_mock PROPERTIES ENVIRONMENT "${METAL_MOCK_ENVIRONMENT}"
                         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/test)
  endfunction()
  run_on_both_metal_drivers(metal_programs metal/programs)
  run_on_both_metal_drivers(metal_porting metal/porting)
  run_on_both_metal_drivers(metal_argument_buffers metal/argument_buffers)
  # Argument buffers change only how resources are bound, so we rerun the tests that bind the most
  # kinds. tools/metal_report reruns them all.
  run_on_both_metal_drivers(
    run_with_argument_buffers --launches-only --msl-argument-buffers --pointers addresses
    run/addresses run/harness run/hidden run/layout run/textures run/stages/helpers.wgsl
    run/stages/vertex_pulling.wgsl ../examples)
endif()

if(TARGET icd_test)
  add_test(NAME icd_metal_mock_test
           COMMAND icd_test --gtest_brief=1 --gtest_filter=Buffers.*:Events.*:Images.*:Queries.*
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/test/icd)
  set(environment ${METAL_MOCK_ENVIRONMENT} REFRACT_DRIVER=metal METAL_MOCK_QUIRKS=left_open)
  set_tests_properties(icd_metal_mock_test PROPERTIES ENVIRONMENT "${environment}")
endif()
