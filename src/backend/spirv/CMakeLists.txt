refract_library(refract_spirv RECURSE refract_kernels
                SPIRV-Headers::SPIRV-Headers refract_utf8proc)
if(REFRACT_WITH_SPIRV_TOOLS)
  target_link_libraries(refract_spirv PUBLIC ${REFRACT_SPIRV_TOOLS})
else()
  set_source_files_properties(tools.cc PROPERTIES COMPILE_DEFINITIONS REFRACT_WITHOUT_SPIRV_TOOLS)
endif()
