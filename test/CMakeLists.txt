if(REFRACT_BUILD_DRIVER_TESTS)
  refract_subdirectories(macos)
  return()
endif()

message(STATUS "The tests that need lavapipe, PoCL or metal-cpu are left out: they need Linux")
foreach(folder base hidden_arguments ir macos opencl_frontend passes platform spirv support
               text_writers wgsl wgsl_writer)
  add_subdirectory(${folder})
endforeach()
