# The presets read this before CMake looks for a compiler. It chooses Clang 22, lld and ccache where
# they are installed. A choice that is given with -D, in CXX or by a toolchain file stands.
include(${CMAKE_CURRENT_LIST_DIR}/platform/homebrew.cmake)

find_program(REFRACT_PREFERRED_CCACHE ccache)
if(REFRACT_PREFERRED_CCACHE)
  # Without that setting, ccache keeps no object that uses a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros
      ccache CACHE STRING "The program that runs the C++ compiler")
endif()

find_program(REFRACT_PREFERRED_CLANG clang-22)
if(NOT REFRACT_PREFERRED_CLANG OR DEFINED ENV{CXX} OR CMAKE_HOST_WIN32)
  return()
endif()
# Each new compiler has new warnings, which must not stop the build of someone who lacks ours.
option(REFRACT_WERROR "Treat warnings as errors" ON)
if(NOT DEFINED CMAKE_CXX_COMPILER)
  cmake_path(GET REFRACT_PREFERRED_CLANG PARENT_PATH clang_folder)
  set(CMAKE_C_COMPILER ${REFRACT_PREFERRED_CLANG} CACHE FILEPATH "The C compiler")
  # Only Debian puts the version in the name of the C++ compiler.
  find_program(CMAKE_CXX_COMPILER NAMES clang++-22 clang++ PATHS ${clang_folder} NO_DEFAULT_PATH)
endif()

find_program(REFRACT_PREFERRED_LLD NAMES ld.lld-22 ld.lld)
if(REFRACT_PREFERRED_LLD AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  foreach(kind EXE MODULE SHARED)
    set(CMAKE_${kind}_LINKER_FLAGS -fuse-ld=lld CACHE STRING "Flags for the linker")
  endforeach()
endif()
