# The sources here need only standard C++. Those that call the system are in a folder for each kind
# of system, and implement the same headers.
refract_library(refract_platform refract_base ${CMAKE_DL_LIBS})
foreach(folder IN LISTS REFRACT_PLATFORM_FOLDERS)
  file(GLOB system_sources CONFIGURE_DEPENDS ${folder}/*.cc)
  target_sources(refract_platform PRIVATE ${system_sources})
endforeach()
target_sources(refract_platform PRIVATE ${REFRACT_PLATFORM_FILES})
