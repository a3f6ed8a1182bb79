if(NOT REFRACT_WITH_CLANG)
  return()
endif()

# The format of program binaries is a library of its own, so that a fuzzer can link it.
add_library(refract_icd_binary STATIC binary.cc binary_format1.cc)
target_link_libraries(refract_icd_binary PUBLIC refract_api refract_opencl_headers
                      PRIVATE refract_serial refract_xxhash)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
list(FILTER sources EXCLUDE REGEX "/binary[^/]*$")
file(GLOB_RECURSE all_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*
     ${PROJECT_SOURCE_DIR}/src/*)
set(digest ${CMAKE_CURRENT_BINARY_DIR}/source_digest.cc)
add_custom_command(OUTPUT ${digest} DEPENDS ${all_sources} VERBATIM
                   COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${digest}
                           -P ${CMAKE_CURRENT_SOURCE_DIR}/source_digest.cmake)
add_library(refract_icd MODULE ${sources} ${digest})
refract_reuse_headers(refract_icd standard)
target_link_libraries(refract_icd PRIVATE refract_icd_binary refract_drivers refract_serial
                      refract_xxhash)
add_dependencies(refract_icd refract_clang)
refract_export_only(refract_icd clGetExtensionFunctionAddress clGetPlatformInfo
                    clIcdGetPlatformIDsKHR)
# Its worker thread never stops, so a loader must not unload it.
target_link_options(refract_icd PRIVATE ${REFRACT_NEVER_UNLOAD})

file(GENERATE OUTPUT ${REFRACT_OUTPUT_FOLDER}/icd/refract.icd CONTENT "$<TARGET_FILE:refract_icd>\n")
