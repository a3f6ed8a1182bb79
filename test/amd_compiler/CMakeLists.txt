# With RADV_FORCE_FAMILY, Mesa's driver for AMD's GPUs builds pipelines on a machine without one.
find_file(REFRACT_RADV_MANIFEST NAMES radeon_icd.${CMAKE_SYSTEM_PROCESSOR}.json radeon_icd.json
          PATH_SUFFIXES share/vulkan/icd.d)
if(NOT REFRACT_WITH_CLANG OR NOT TARGET refract OR NOT REFRACT_RADV_MANIFEST)
  message(STATUS "The test of AMD's compiler is left out: it needs RADV, Clang and the command")
  return()
endif()

# It reads `options` directives with the command's own parser.
refract_test(amd_compiler_test refract_command)
add_dependencies(amd_compiler_test refract)

# The two families have different instructions, and Vega has only subgroups of 64.
add_test(NAME amd_compiler_vega_test COMMAND amd_compiler_test --gtest_brief=1
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set(radv VK_DRIVER_FILES=${REFRACT_RADV_MANIFEST} VK_ICD_FILENAMES=${REFRACT_RADV_MANIFEST}
         RADV_DEBUG=nocache ACO_DEBUG=validateir)
set_tests_properties(amd_compiler_test PROPERTIES ENVIRONMENT "${radv};RADV_FORCE_FAMILY=navi21")
set_tests_properties(amd_compiler_vega_test PROPERTIES ENVIRONMENT
                     "${radv};RADV_FORCE_FAMILY=vega10")
