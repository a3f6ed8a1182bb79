refract_test(api_test refract_api)
if(REFRACT_WITH_CLANG)
  add_dependencies(api_test refract_clang)
endif()

add_test(NAME check_messages COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_messages.py)
