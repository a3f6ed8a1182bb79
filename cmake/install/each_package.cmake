# CPack reads this once for each kind of package.
if(CPACK_GENERATOR STREQUAL "TGZ")
  set(CPACK_CUSTOM_INSTALL_VARIABLES REFRACT_RELOCATABLE=ON)
endif()
