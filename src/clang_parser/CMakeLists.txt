if(NOT REFRACT_WITH_CLANG)
  return()
endif()

refract_library(refract_clang_parser RECURSE refract_base)
target_link_libraries(refract_clang_parser PRIVATE refract_clang_libraries)
refract_reuse_headers(refract_clang_parser clang)
