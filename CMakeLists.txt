cmake_minimum_required(VERSION 3.25)

# include/refract/version.h is the one place that gives the version.
file(STRINGS include/refract/version.h version REGEX "^#define REFRACT_VERSION_[A-Z]+ [0-9]+$")
list(TRANSFORM version REPLACE ".* " "")
list(JOIN version . version)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/refract/version.h)

project(refract VERSION ${version} LANGUAGES C CXX
        DESCRIPTION "Compiles WGSL and OpenCL C to Vulkan SPIR-V, MSL and OpenCL C")

include(CMakeDependentOption)
set(REFRACT_WITH_CLANG AUTO CACHE STRING
    "Build the module that reads OpenCL C and checks MSL: ON, OFF or AUTO")
set(REFRACT_WITH_SPIRV_TOOLS AUTO CACHE STRING
    "Validate and disassemble SPIR-V with SPIRV-Tools: ON, OFF or AUTO")
option(REFRACT_BUILD_TOOLS "Build the refract command and the OpenCL driver" ON)
cmake_dependent_option(REFRACT_BUILD_TESTS "Build the tests and the benchmark"
                       ${PROJECT_IS_TOP_LEVEL} "REFRACT_BUILD_TOOLS;REFRACT_WITH_SPIRV_TOOLS" OFF)
option(REFRACT_INSTALL "Add the rules that install Refract" ${PROJECT_IS_TOP_LEVEL})
option(REFRACT_WITH_LIBFUZZER "Link the fuzzers with libFuzzer" OFF)
set(REFRACT_BINDING "" CACHE STRING
    "Install this package's native part in place of the libraries: python or javascript")
option(REFRACT_WERROR "Treat warnings as errors" OFF)
option(REFRACT_PRECOMPILE_HEADERS "Build faster by precompiling other projects' headers" OFF)

include(GNUInstallDirs)
include(cmake/targets.cmake)
include(cmake/dependencies.cmake)
include(cmake/precompiled_headers.cmake)
include(cmake/shaders/add_shaders.cmake)

# A project that contains this one builds only the parts that it uses.
if(NOT PROJECT_IS_TOP_LEVEL AND NOT REFRACT_INSTALL)
  set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(REFRACT_BUILD_TESTS)
  enable_testing()
endif()

add_subdirectory(src)
add_subdirectory(bindings)
if(NOT EMSCRIPTEN)
  include(cmake/library.cmake)
endif()
if(REFRACT_BUILD_TOOLS)
  add_subdirectory(tools)
  add_executable(refract::command ALIAS refract)
endif()
if(REFRACT_INSTALL AND NOT REFRACT_BINDING)
  include(cmake/install/install.cmake)
endif()
if(REFRACT_INSTALL AND NOT REFRACT_BINDING AND PROJECT_IS_TOP_LEVEL)
  include(cmake/install/packages.cmake)
endif()
if(REFRACT_BUILD_TESTS)
  add_subdirectory(test)
endif()
if(REFRACT_BUILD_DRIVER_TESTS)
  add_subdirectory(fuzzers)
endif()
