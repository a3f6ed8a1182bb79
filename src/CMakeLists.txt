if(NOT REFRACT_WITH_CLANG AND NOT REFRACT_BUILD_TOOLS)
  target_compile_definitions(refract_settings INTERFACE REFRACT_SHADERS_ONLY)
endif()

if(REFRACT_BUILD_TOOLS)
  refract_subdirectories()
else()
  refract_subdirectories(runtime host expect icd)
endif()
