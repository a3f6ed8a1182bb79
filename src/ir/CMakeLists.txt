refract_library(refract_ir refract_base SPIRV-Headers::SPIRV-Headers)
file(GLOB parts CONFIGURE_DEPENDS ops/*.cc)
target_sources(refract_ir PRIVATE ${parts})
