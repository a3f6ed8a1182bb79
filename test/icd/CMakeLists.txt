if(NOT TARGET refract_icd)
  return()
endif()

# These tests are an ordinary OpenCL application, which reaches the driver through the loader.
refract_test(icd_test refract_opencl_headers ${OPENCL_LOADER})
target_compile_definitions(icd_test PRIVATE ICD_FILE="${REFRACT_OUTPUT_FOLDER}/icd/refract.icd")
add_dependencies(icd_test refract_icd)

# metal-cpu takes a second to build each program, so this leaves out the tests that build many.
add_test(NAME icd_metal_test COMMAND icd_test --gtest_brief=1 --gtest_filter=-Programs.*:Processes.*
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(icd_metal_test PROPERTIES ENVIRONMENT REFRACT_DRIVER=metal-cpu)
