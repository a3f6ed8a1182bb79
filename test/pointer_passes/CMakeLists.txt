refract_test(pointer_passes_test refract_spirv)

# The tests of pointers again, as the least of Vulkan devices would run them.
if(REFRACT_WITH_CLANG)
  add_test(NAME run_pointers_on_words
           COMMAND refract test ${PROJECT_SOURCE_DIR}/test/run/pointers --driver vulkan --features
                   -storage8,-storage16,-int64)
endif()
