if(NOT TARGET refract_volk)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_library(forwarding_driver MODULE ${sources})
target_link_libraries(forwarding_driver PRIVATE refract_settings ${CMAKE_DL_LIBS})
# Its exit handler must run at exit, and not when the loader lets go of it.
target_link_options(forwarding_driver PRIVATE LINKER:-z,nodelete)
set(folder ${REFRACT_OUTPUT_FOLDER}/test-bin)
set_target_properties(forwarding_driver PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${folder})

function(write_manifest name is_portability_driver)
  file(GENERATE OUTPUT ${folder}/${name}.json CONTENT "{
  \"file_format_version\": \"1.0.1\",
  \"ICD\": {
    \"library_path\": \"./$<TARGET_FILE_NAME:forwarding_driver>\",
    \"api_version\": \"1.3.0\",
    \"is_portability_driver\": ${is_portability_driver}
  }
}\n")
endfunction()
write_manifest(forwarding_driver false)
write_manifest(portability_driver true)

# refract_use_forwarding_driver(TARGET): tells a test program where the manifests are.
function(refract_use_forwarding_driver target)
  add_dependencies(${target} forwarding_driver)
  target_compile_definitions(${target} PRIVATE MANIFEST_FOLDER="${REFRACT_OUTPUT_FOLDER}/test-bin")
endfunction()

# refract_forwarded_test(NAME PROGRAM FILTER QUIRKS): runs some of a program's tests again, on the
# forwarding driver.
function(refract_forwarded_test name program filter quirks)
  add_test(NAME ${name} COMMAND ${program} --gtest_brief=1 --gtest_filter=${filter}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set(manifest ${REFRACT_OUTPUT_FOLDER}/test-bin/forwarding_driver.json)
  set(environment VK_DRIVER_FILES=${manifest} VK_ICD_FILENAMES=${manifest} "QUIRKS=${quirks}")
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}")
endfunction()
