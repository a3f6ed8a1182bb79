file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(refract ${sources})
target_include_directories(refract PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(refract PRIVATE refract_expect refract_passes CLI11::CLI11)
# Every shared library costs each compile its loading time, and libstdc++ takes longer than all else
# that a small shader needs. The unwinder stays shared, since the Clang module must use the same one.
target_link_options(refract PRIVATE LINKER:--as-needed,--gc-sections
                    $<$<CONFIG:Release>:-static-libstdc++>)
if(REFRACT_WITH_CLANG)
  add_dependencies(refract refract_clang)
endif()
