add_subdirectory(common EXCLUDE_FROM_ALL)
if(REFRACT_BINDING)
  add_subdirectory(${REFRACT_BINDING})
endif()
