refract_library(refract_opencl_library refract_ir)

# The archiver is the OpenCL C front end with an empty archive. It lowers source/ to IR.
add_executable(refract_opencl_archiver archiver/main.cc)
target_link_libraries(refract_opencl_archiver PRIVATE refract_opencl_frontend refract_platform)
set_target_properties(refract_opencl_archiver PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                         ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB library_sources CONFIGURE_DEPENDS source/*.cl source/*.h)
add_custom_command(
  OUTPUT archive.cc
  COMMAND refract_opencl_archiver ${CMAKE_CURRENT_SOURCE_DIR}/source archive.cc
  DEPENDS refract_opencl_archiver ${library_sources}
  COMMENT "Lowering the OpenCL C builtin library"
  VERBATIM)
add_library(refract_opencl_archive STATIC archive.cc)
target_link_libraries(refract_opencl_archive PUBLIC refract_settings)
