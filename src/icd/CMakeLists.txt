if(NOT REFRACT_WITH_CLANG)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_library(refract_icd MODULE ${sources})
target_link_libraries(refract_icd PRIVATE refract_api refract_drivers refract_opencl_headers
                                          refract_xxhash cereal::cereal)
add_dependencies(refract_icd refract_clang)
refract_export_only(refract_icd clGetExtensionFunctionAddress clGetPlatformInfo
                    clIcdGetPlatformIDsKHR)
# Its worker thread never stops, so a loader must not unload it.
target_link_options(refract_icd PRIVATE LINKER:-z,nodelete)

file(GENERATE OUTPUT ${REFRACT_OUTPUT_FOLDER}/icd/refract.icd CONTENT "$<TARGET_FILE:refract_icd>\n")
