refract_test(base_test refract_base)
add_test(NAME documented_limits COMMAND ${PROJECT_SOURCE_DIR}/tools/check_limits)
