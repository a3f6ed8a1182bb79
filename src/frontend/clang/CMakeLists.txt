add_library(refract_clang_loader STATIC loader.cc)
target_link_libraries(refract_clang_loader PUBLIC refract_base PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(refract_clang_loader
                           PRIVATE REFRACT_WITH_CLANG=$<BOOL:${REFRACT_WITH_CLANG}>)
if(NOT REFRACT_WITH_CLANG)
  return()
endif()

add_library(refract_clang_parser STATIC translation_unit.cc)
target_link_libraries(refract_clang_parser PUBLIC refract_base PRIVATE refract_clang_libraries)

add_library(refract_clang MODULE module.cc)
target_link_libraries(refract_clang PRIVATE refract_opencl_frontend refract_opencl_archive
                                            refract_metal_check)
target_link_options(refract_clang PRIVATE
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/module.map)
