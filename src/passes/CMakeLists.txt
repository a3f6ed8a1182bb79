refract_library(refract_passes refract_ir absl_hash absl_raw_hash_set absl_city absl_low_level_hash)
file(GLOB parts CONFIGURE_DEPENDS */*.cc)
target_sources(refract_passes PRIVATE ${parts})
