refract_test(glsl_test refract_api)
if(NOT TARGET refract_egl_headers)
  return()
endif()

# These files' values hold on Vulkan too, which shares none of the GLSL writer.
add_test(NAME glsl_programs
         COMMAND refract test ${CMAKE_CURRENT_SOURCE_DIR}/programs --driver gl --driver vulkan)

# The WGSL and WESL expectation files of every target, in each version. Some have goldens of MSL that
# need Clang.
if(REFRACT_WITH_CLANG)
  file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/test/run/*/*.wesl
       ${PROJECT_SOURCE_DIR}/test/run/*/*.wgsl ${PROJECT_SOURCE_DIR}/examples/*.wgsl)
  list(FILTER files EXCLUDE REGEX "\\.golden\\.")
  foreach(version 300es 310es 450)
    add_test(NAME run_gl_${version} COMMAND refract test ${files} --driver gl --glsl-version ${version})
  endforeach()
  # With no version named, clip distances take both stages of a draw to the desktop's.
  add_test(NAME run_gl_auto
           COMMAND refract test ${PROJECT_SOURCE_DIR}/test/run/stages/primitives.wgsl --driver gl)
  add_test(NAME kernels_on_gl
           COMMAND refract test shaders_from_kernels hidden pointers ${PROJECT_SOURCE_DIR}/examples
                   --driver gl --filter ".cl (gl"
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/test/run)
endif()
