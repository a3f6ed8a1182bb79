refract_library(refract_expect refract_host refract_drivers ${REFRACT_PUGIXML})
target_link_libraries(refract_expect PRIVATE cereal::cereal)
