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

# Homebrew's dependencies are mostly shared libraries, so this library holds only our own objects.
# It sets REFRACT_LIBRARIES_LEFT_OUT to the files that a program must link too.
function(refract_merge_archives target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" ROOT "ARCHIVES;EXPORTS")
  add_library(${target} STATIC)
  set(left_out "")
  foreach(archive IN LISTS arg_ROOT arg_ARCHIVES)
    get_target_property(is_imported ${archive} IMPORTED)
    if(is_imported)
      continue()
    endif()
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${archive}>)
    get_target_property(links ${archive} LINK_LIBRARIES)
    foreach(link IN LISTS links)
      if(TARGET ${link})
        get_target_property(is_imported ${link} IMPORTED)
        get_target_property(type ${link} TYPE)
        if(is_imported AND NOT type STREQUAL INTERFACE_LIBRARY)
          get_target_property(file ${link} LOCATION)
          list(APPEND left_out ${file})
        endif()
      endif()
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES left_out)
  set(REFRACT_LIBRARIES_LEFT_OUT ${left_out} PARENT_SCOPE)
endfunction()
