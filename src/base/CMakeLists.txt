refract_library(refract_base RECURSE absl::config)
target_link_libraries(refract_base PRIVATE FastFloat::fast_float)
