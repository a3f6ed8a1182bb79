refract_library(refract_webgpu_driver refract_runtime refract_api)
set(library $<$<NOT:$<BOOL:${WIN32}>>:lib>wgpu_native${CMAKE_SHARED_LIBRARY_SUFFIX})
target_compile_definitions(refract_webgpu_driver PRIVATE REFRACT_WGPU_FILE="${library}")
