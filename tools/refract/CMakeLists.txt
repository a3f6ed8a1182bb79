file(GLOB sources CONFIGURE_DEPENDS *.cc)
list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
# The pass tests link this too, because their files give options as the command's flags.
add_library(refract_command STATIC ${sources})
target_include_directories(refract_command PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(refract_command PUBLIC refract_expect refract_passes PRIVATE refract_msl CLI11::CLI11)
target_link_libraries(refract_command PRIVATE refract_xxhash)

add_executable(refract main.cc)
target_link_libraries(refract PRIVATE refract_command)
target_link_options(refract PRIVATE ${REFRACT_START_QUICKLY})
if(REFRACT_WITH_CLANG)
  add_dependencies(refract refract_clang)
endif()
