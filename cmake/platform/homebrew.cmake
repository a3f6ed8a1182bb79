# On a Mac with Homebrew, adds its packages to the end of CMake's search path. Homebrew keeps LLVM and
# the OpenCL headers out of its main prefix, because macOS has packages of the same names.
if(NOT CMAKE_HOST_APPLE)
  return()
endif()

find_program(REFRACT_BREW brew PATHS /opt/homebrew/bin /usr/local/bin)
if(REFRACT_BREW)
  execute_process(COMMAND ${REFRACT_BREW} --prefix OUTPUT_VARIABLE homebrew
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  list(APPEND CMAKE_PREFIX_PATH ${homebrew}/opt/llvm@22 ${homebrew}/opt/opencl-headers ${homebrew})
  list(REMOVE_DUPLICATES CMAKE_PREFIX_PATH)
endif()
# Frameworks such as Mono carry old copies of png.h and other headers.
set(CMAKE_FIND_FRAMEWORK LAST)
