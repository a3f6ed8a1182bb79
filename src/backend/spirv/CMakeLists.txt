refract_library(refract_spirv RECURSE refract_backend_common refract_passes
                refract_spirv_headers refract_utf8proc)
if(REFRACT_WITH_SPIRV_TOOLS)
  target_link_libraries(refract_spirv PUBLIC refract_spirv_tools)
else()
  set_source_files_properties(tools.cc PROPERTIES COMPILE_DEFINITIONS REFRACT_WITHOUT_SPIRV_TOOLS)
endif()
