refract_library(refract_ir refract_base refract_spirv_headers)
file(GLOB parts CONFIGURE_DEPENDS ops/*.cc)
target_sources(refract_ir PRIVATE ${parts})
