if(NOT REFRACT_WITH_METAL_CPU)
  message(STATUS "The metal-cpu driver is left out: it needs Linux")
  return()
endif()
include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)

refract_library(refract_metal_cpu RECURSE refract_runtime refract_metal_library)
target_link_libraries(refract_metal_cpu PRIVATE refract_xxhash)
refract_embed(refract_metal_cpu MetalCpuHeaders ${CMAKE_CURRENT_SOURCE_DIR}/kernel_side
              abi.h prelude.h render.h)
