if(NOT TARGET refract_icd)
  return()
endif()

# These tests are an ordinary OpenCL application, which reaches the driver through the loader.
refract_test(icd_test refract_opencl_headers ${OPENCL_LOADER})
target_compile_definitions(icd_test PRIVATE ICD_FILE="${REFRACT_OUTPUT_FOLDER}/icd/refract.icd")
add_dependencies(icd_test refract_icd)

# metal-cpu takes a second to build each program, so this leaves out the tests that build many.
add_test(NAME icd_metal_test COMMAND icd_test --gtest_brief=1 --gtest_filter=-Programs.*:Processes.*:Settings.*
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(icd_metal_test PROPERTIES ENVIRONMENT REFRACT_DRIVER=metal-cpu)

refract_use_forwarding_driver(icd_test)
set(commands Buffers.*:Events.*:Images.*:Kernels.*:Optional.*:Queries.*)
refract_forwarded_test(icd_small_gpu_test icd_test ${commands} "small discrete narrow_clock")
refract_forwarded_test(icd_shadowed_memory_test icd_test SharedMemory.* "discrete own_addresses")
# Such a device does not name its driver, so nothing allows for lavapipe's limit on loops, or for its
# partly filled sub-groups.
refract_forwarded_test(icd_old_vulkan_test icd_test
                       ${commands}-Kernels.WithALongLoop*:Optional.Subgroups* "vulkan1.1 core_only")

find_file(SWIFTSHADER_MANIFEST vk_swiftshader_icd.json PATHS /usr/lib/chromium)
if(SWIFTSHADER_MANIFEST)
  add_test(NAME icd_swiftshader_test COMMAND icd_test --gtest_brief=1 --gtest_filter=${commands}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(icd_swiftshader_test
                       PROPERTIES ENVIRONMENT VK_ICD_FILENAMES=${SWIFTSHADER_MANIFEST})
endif()
