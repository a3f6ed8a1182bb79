# The example, on Apple's Metal. tools/metal_report runs the expectation files there.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/metal/*.cc)
add_executable(example_metal ${sources})
target_link_libraries(example_metal PRIVATE refract::refract refract_settings objc
                                            "-framework Foundation" "-framework Metal")
set_target_properties(example_metal PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME example_metal COMMAND example_metal)
