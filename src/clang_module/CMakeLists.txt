add_library(refract_clang_loader STATIC loader.cc)
target_link_libraries(refract_clang_loader PUBLIC refract_base PRIVATE refract_platform)

# The module works only with the release that it was built with, so its name says which that is.
set(module_name refract_clang-${PROJECT_VERSION})
file(RELATIVE_PATH library_folder ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
target_compile_definitions(
  refract_clang_loader
  PRIVATE REFRACT_WITH_CLANG=$<BOOL:${REFRACT_WITH_CLANG}>
          REFRACT_LIBRARY_FOLDER="${library_folder}"
          REFRACT_CLANG_MODULE="${CMAKE_SHARED_MODULE_PREFIX}${module_name}${CMAKE_SHARED_MODULE_SUFFIX}")
if(NOT REFRACT_WITH_CLANG)
  return()
endif()

add_library(refract_clang MODULE module.cc)
target_link_libraries(refract_clang PRIVATE refract_opencl_frontend refract_opencl_archive
                                            refract_metal_check)
set_target_properties(refract_clang PROPERTIES OUTPUT_NAME ${module_name})
refract_export_only(refract_clang refract_clang_module)
