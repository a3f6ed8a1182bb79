include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)

# The stand-in for Metal's standard library, which metal-cpu uses too.
add_library(refract_metal_library STATIC library.cc)
target_link_libraries(refract_metal_library PUBLIC refract_base)
set(headers_folder ${CMAKE_CURRENT_SOURCE_DIR}/include)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${headers_folder} include/*)
refract_embed(refract_metal_library MetalHeaders ${headers_folder} ${headers})

add_library(refract_metal_xcrun STATIC xcrun.cc)
target_link_libraries(refract_metal_xcrun PUBLIC refract_base PRIVATE refract_platform)

if(REFRACT_WITH_CLANG)
  add_library(refract_metal_check STATIC attributes.cc check.cc dialect.cc entry_point_rules.cc
                                         language_rules.cc prune_library.cc resource_rules.cc
                                         rules.cc signature_rules.cc)
  target_link_libraries(refract_metal_check PUBLIC refract_base
                        PRIVATE refract_metal_library refract_clang_parser refract_clang_libraries)
  refract_reuse_headers(refract_metal_check clang)
endif()
