refract_library(refract_api)
target_link_libraries(refract_api PRIVATE refract_wesl refract_clang_loader refract_spirv refract_msl
                                          refract_opencl refract_metal_xcrun refract_platform
                                          refract_spirv_reader nlohmann_json::nlohmann_json)
target_link_libraries(refract_api PRIVATE refract_hlsl)
target_link_libraries(refract_api PRIVATE refract_glsl)
target_link_libraries(refract_api PRIVATE refract_wgsl_writer)
target_compile_definitions(refract_api PRIVATE REFRACT_VERSION_TEXT="${PROJECT_VERSION}")
