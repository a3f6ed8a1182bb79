refract_test(platform_test refract_platform)

add_executable(platform_child child/main.cc)
target_link_libraries(platform_child PRIVATE refract_platform)
set_target_properties(platform_child PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                ${REFRACT_OUTPUT_FOLDER}/test-bin)
add_dependencies(platform_test platform_child)
