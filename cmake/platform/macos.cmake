# What the build needs to know of macOS and its linker. linux.cmake says what each name means.

# The C++ library of earlier systems lacks std::pmr.
if(CMAKE_OSX_DEPLOYMENT_TARGET AND CMAKE_OSX_DEPLOYMENT_TARGET VERSION_LESS 14)
  message(FATAL_ERROR "Refract needs macOS 14, but CMAKE_OSX_DEPLOYMENT_TARGET is "
                      "${CMAKE_OSX_DEPLOYMENT_TARGET}.")
endif()

set(REFRACT_PLATFORM_FOLDERS posix macos)
set(REFRACT_WITH_METAL_CPU OFF)
set(REFRACT_BUILD_DRIVER_TESTS OFF)

set(REFRACT_DROP_UNUSED LINKER:-dead_strip)
# The linker has no such option, but the system never unloads a library that has thread-local data.
set(REFRACT_NEVER_UNLOAD "")
set(REFRACT_START_QUICKLY LINKER:-dead_strip,-dead_strip_dylibs)

# This linker searches all archives together, whatever their order.
function(refract_group_archives result)
  set(${result} ${ARGN} PARENT_SCOPE)
endfunction()

function(refract_export_only target)
  list(TRANSFORM ARGN PREPEND _ OUTPUT_VARIABLE symbols)
  list(JOIN symbols "\n" symbols)
  set(file ${CMAKE_CURRENT_BINARY_DIR}/${target}.symbols)
  file(CONFIGURE OUTPUT ${file} CONTENT "${symbols}\n")
  target_link_options(${target} PRIVATE LINKER:-exported_symbols_list,${file} LINKER:-dead_strip)
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${file})
  # The linker warns of every hidden symbol that a wildcard matches.
  if(symbols MATCHES "[*]")
    target_link_options(${target} PRIVATE LINKER:-w)
  endif()
endfunction()

include(${CMAKE_CURRENT_LIST_DIR}/collect_objects.cmake)
