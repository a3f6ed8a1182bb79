refract_test(pointer_passes_test refract_spirv)

# The kernels that test pointers again: as the least of Vulkan devices runs them, and by address.
if(REFRACT_WITH_CLANG)
  set(run_on_vulkan refract test ${PROJECT_SOURCE_DIR}/test/run/pointers --driver vulkan)
  add_test(NAME run_pointers_on_words COMMAND ${run_on_vulkan} --features
                                              -storage8,-storage16,-int64)
  add_test(NAME run_pointers_by_address COMMAND ${run_on_vulkan} --pointers addresses)
endif()
