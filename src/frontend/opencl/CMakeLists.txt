if(NOT REFRACT_WITH_CLANG)
  return()
endif()
include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)

refract_library(refract_opencl_frontend refract_clang_parser refract_opencl_emit
                refract_opencl_library refract_passes)
target_link_libraries(refract_opencl_frontend PRIVATE refract_clang_libraries refract_serial)
refract_reuse_headers(refract_opencl_frontend clang)
refract_embed(refract_opencl_frontend OpenClHeaders ${CMAKE_CURRENT_SOURCE_DIR} refract-prelude.cl
              ${REFRACT_CLANG_HEADERS}/opencl-c-base.h)

refract_subdirectories()
