if(REFRACT_BUILD_DRIVER_TESTS)
  refract_subdirectories(macos)
  return()
endif()

message(STATUS "Most tests are left out: they need Clang, and lavapipe, PoCL or metal-cpu on Linux")
foreach(folder base hidden_arguments ir opencl_frontend passes platform portable spirv support
               text_writers wesl wgsl wgsl_writer)
  add_subdirectory(${folder})
endforeach()
if(APPLE)
  add_subdirectory(macos)
endif()
