file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_library(metal_mock SHARED ${sources})
target_include_directories(metal_mock PRIVATE ${PROJECT_SOURCE_DIR}/test)
target_link_libraries(metal_mock PRIVATE refract_metal_cpu)
refract_export_only(metal_mock objc_* sel_* MTL*)

# The library lies in a small tree of files, under the three names that it has on a Mac.
set_target_properties(metal_mock PROPERTIES PREFIX "" OUTPUT_NAME libobjc.A SUFFIX .dylib
                                            LIBRARY_OUTPUT_DIRECTORY ${root}/usr/lib)
foreach(name Foundation Metal)
  set(framework ${root}/System/Library/Frameworks/${name}.framework)
  add_custom_command(TARGET metal_mock POST_BUILD VERBATIM
                     COMMAND ${CMAKE_COMMAND} -E make_directory ${framework}
                     COMMAND ${CMAKE_COMMAND} -E create_symlink ../../../../usr/lib/libobjc.A.dylib
                             ${framework}/${name})
endforeach()
