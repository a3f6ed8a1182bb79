refract_library(refract_expect refract_host refract_drivers pugixml::static)

# The HTML report takes its Base64 encoder from cereal, even in a build without Clang.
if(NOT REFRACT_WITH_CLANG)
  find_package(cereal REQUIRED)
  refract_links_in(cereal libcereal-dev)
endif()
target_link_libraries(refract_expect PRIVATE cereal::cereal)
