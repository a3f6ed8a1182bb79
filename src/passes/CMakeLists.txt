refract_library(refract_passes refract_ir)
file(GLOB parts CONFIGURE_DEPENDS */*.cc)
target_sources(refract_passes PRIVATE ${parts})
