# What the build needs to know of Emscripten. Only bindings/javascript is built for it.
if(NOT REFRACT_BINDING STREQUAL javascript)
  message(FATAL_ERROR "For WebAssembly, use the preset 'wasm'; see docs/javascript.md.")
endif()

set(REFRACT_PLATFORM_FOLDERS wasm)
# Emscripten's C library has POSIX's paths and files, but neither its processes nor its threads.
set(REFRACT_PLATFORM_FILES posix/files.cc posix/paths.cc)
set(REFRACT_WITH_METAL_CPU OFF)
set(REFRACT_BUILD_DRIVER_TESTS OFF)

set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
add_compile_options(-fwasm-exceptions)
add_link_options(-fwasm-exceptions)
