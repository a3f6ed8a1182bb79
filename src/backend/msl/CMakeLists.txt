refract_library(refract_msl refract_c_family)
file(GLOB passes CONFIGURE_DEPENDS passes/*.cc)
target_sources(refract_msl PRIVATE ${passes})
