# `cpack` makes a .deb and a relocatable archive of what `cmake --install` writes.
set(CPACK_GENERATOR DEB TGZ)
if(APPLE)
  set(CPACK_GENERATOR TGZ)
elseif(WIN32)
  set(CPACK_GENERATOR ZIP)
endif()
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_VENDOR Refract)
set(CPACK_PACKAGE_CONTACT Refract CACHE STRING "The maintainer that the .deb names")
set(CPACK_PACKAGE_FILE_NAME refract-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/each_package.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "A cross-compiler for GPU programs, with libraries for C and C++.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
if(REFRACT_BUILD_TOOLS)
  # These are opened or run on first use, and compiling needs none of them.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
      "libvulkan1, mesa-vulkan-drivers | vulkan-icd, ocl-icd-libopencl1 | libopencl1")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-22, pocl-opencl-icd, vulkan-validationlayers")
endif()

include(CPack)
