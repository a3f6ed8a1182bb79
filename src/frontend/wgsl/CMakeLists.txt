refract_library(refract_wgsl refract_ir refract_utf8proc)
file(GLOB phases CONFIGURE_DEPENDS */*.cc)
target_sources(refract_wgsl PRIVATE ${phases})
