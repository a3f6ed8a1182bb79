if(REFRACT_WITH_CLANG)
  refract_test(runtime_test refract_drivers refract_api refract_spirv)
  add_dependencies(runtime_test refract_clang)
  refract_use_forwarding_driver(runtime_test)
  refract_use_metal_mock(runtime_test)

  # The first instance of each test of Stream is Vulkan's.
  set(vulkan_stream Drivers/Stream.*/0)
  refract_forwarded_test(runtime_small_gpu_test runtime_test ${vulkan_stream}
                         "small discrete narrow_clock lone_clock")
  refract_forwarded_test(runtime_old_vulkan_test runtime_test ${vulkan_stream}
                         "vulkan1.1 core_only plain")
endif()
