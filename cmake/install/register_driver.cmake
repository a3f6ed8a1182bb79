# Run by `cmake --install`, which alone knows the prefix. Writes the file from which OpenCL's loader
# learns of the driver at `driver`.
cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX OUTPUT_VARIABLE prefix)
if(REFRACT_RELOCATABLE)
  cmake_path(GET driver FILENAME driver)
else()
  cmake_path(ABSOLUTE_PATH driver BASE_DIRECTORY "${prefix}")
endif()
if(prefix STREQUAL "/usr")
  set(prefix "")
endif()

set(entry "${prefix}/etc/OpenCL/vendors/refract.icd")
message(STATUS "Installing: $ENV{DESTDIR}${entry}")
file(WRITE "$ENV{DESTDIR}${entry}" "${driver}\n")
list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${entry}")
