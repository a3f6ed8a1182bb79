# Every expectation file here and in examples/, on every driver. Most need Clang, to read OpenCL C or
# to check MSL.
if(NOT REFRACT_WITH_CLANG)
  return()
endif()

file(GLOB entries CONFIGURE_DEPENDS LIST_DIRECTORIES true *)
foreach(folder IN LISTS entries ITEMS ${PROJECT_SOURCE_DIR}/examples)
  if(IS_DIRECTORY ${folder})
    cmake_path(GET folder FILENAME name)
    add_test(NAME run_${name}
             COMMAND refract test ${folder} --driver vulkan --driver opencl --driver metal-cpu)
    list(APPEND folder_tests run_${name})
  endif()
endforeach()

# All of them again through the Metal driver, on the mock. It finds most programs in the cache that
# metal-cpu has filled by then.
add_test(NAME run_metal_mock
         COMMAND refract test ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/examples --driver metal)
set_tests_properties(run_metal_mock PROPERTIES DEPENDS "${folder_tests}")
set_tests_properties(run_metal_mock ${folder_tests} PROPERTIES ENVIRONMENT "${METAL_MOCK_ENVIRONMENT}")

# The optimizer must change no result.
add_test(NAME run_optimized
         COMMAND refract test draws overrides pointers --driver vulkan -O2 --launches-only
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})

# The OpenCL C kernels again, as other Vulkan devices and hosts run them.
function(run_on_vulkan name)
  add_test(NAME run_${name} COMMAND refract test --driver vulkan ${ARGN}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()
set(kernel_folders hidden opencl opencl_builtins pointers)
run_on_vulkan(by_address ${kernel_folders} --pointers addresses)
run_on_vulkan(on_words ${kernel_folders} --features -storage8,-storage16)
run_on_vulkan(without_narrow_integers ${kernel_folders} addresses layout
              --features -int8,-int16,-storage8,-storage16)
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.cl)
list(FILTER examples EXCLUDE REGEX "golden\\.cl$")
run_on_vulkan(without_int64 ${examples} addresses pointers opencl/control_flow.cl
              opencl/wide_integers.cl --features -int64)

# The sanitizer bakes the overrides of a test that asks to keep them.
run_on_vulkan(sanitized_overrides overrides/draw.wgsl --sanitize)

# SwiftShader shares no code with lavapipe, and has no integers but those of 32 bits.
find_file(SWIFTSHADER_MANIFEST vk_swiftshader_icd.json PATHS /usr/lib/chromium)
if(SWIFTSHADER_MANIFEST)
  run_on_vulkan(swiftshader . ${PROJECT_SOURCE_DIR}/examples)
  set_tests_properties(run_swiftshader PROPERTIES
                       ENVIRONMENT VK_ICD_FILENAMES=${SWIFTSHADER_MANIFEST}
                       FAIL_REGULAR_EXPRESSION "lacks [a-z0-9_, ]*int(8|16)")
endif()
