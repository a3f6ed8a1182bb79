# The native part of the wheel. pyproject.toml builds it, and adds the Python files.
find_package(Python 3.12 REQUIRED COMPONENTS Interpreter Development.Module
             ${SKBUILD_SABI_COMPONENT})
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind REQUIRED CONFIG)

nanobind_add_module(refract_python STABLE_ABI NB_SUPPRESS_WARNINGS native/launch.cc native/module.cc)
target_link_libraries(refract_python PRIVATE refract_bindings refract_host refract_drivers)
# Other modules in the process may have their own copies of our dependencies.
target_link_options(refract_python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
set_target_properties(refract_python PROPERTIES OUTPUT_NAME _native)
install(TARGETS refract_python DESTINATION refract)
file(GLOB licence ${nanobind_ROOT}/../../nanobind-*.dist-info/licenses/LICENSE)
install(FILES ${licence} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME nanobind.txt)

if(REFRACT_WITH_CLANG)
  add_dependencies(refract_python refract_clang)
  install(TARGETS refract_clang DESTINATION refract)
endif()
