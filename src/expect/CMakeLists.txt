refract_library(refract_expect refract_host refract_drivers pugixml::static)
target_link_libraries(refract_expect PRIVATE cereal::cereal)
