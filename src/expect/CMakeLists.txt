refract_library(refract_expect refract_host refract_drivers pugixml::static)
