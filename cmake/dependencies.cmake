# Each file in third_party finds one dependency, if a chosen part needs it, and names its licence.
# It uses the dependency's own CMake package, and searches for files only where Debian ships none.
# If that fails, it fetches a pinned release. A target that a containing project has already defined
# is used as it is, and what we import is not seen by that project.
include(FetchContent)

# refract_fetch(NAME REPOSITORY TAG COMMIT): sets refract_NAME_SOURCE_DIR to a checkout of that tag
# from GitHub. It does not run the dependency's own CMake code, which is seldom a good guest in
# another project.
function(refract_fetch name repository tag commit)
  if(refract_${name}_SOURCE_DIR)
    return()
  endif()
  message(STATUS "Refract: ${name} is not installed, so it is built from its source")
  find_package(Git QUIET)
  # A shallow clone needs a tag, and a tag can be moved. So the patch step checks what it names.
  FetchContent_Declare(refract_${name} GIT_REPOSITORY https://github.com/${repository}.git
                       GIT_TAG ${tag} GIT_SHALLOW ON GIT_SUBMODULES "" SOURCE_SUBDIR unused
                       GIT_CONFIG advice.detachedHead=false core.autocrlf=false
                       PATCH_COMMAND ${GIT_EXECUTABLE} diff --quiet ${commit} HEAD --)
  FetchContent_MakeAvailable(refract_${name})
  set(refract_${name}_SOURCE_DIR ${refract_${name}_SOURCE_DIR} PARENT_SCOPE)
endfunction()

# refract_headers(TARGET FOLDERS...): a target that gives another project's headers.
function(refract_headers target)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${ARGN})
endfunction()

# refract_foreign_library(TARGET FOLDER SOURCES...): a static library of another project's sources,
# whose headers are in FOLDER.
function(refract_foreign_library target folder)
  add_library(${target} STATIC EXCLUDE_FROM_ALL ${ARGN})
  target_include_directories(${target} SYSTEM PUBLIC ${folder})
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden)
endfunction()

# refract_leave_out(OPTION WHY...): turns off an option that is AUTO, or stops if it is ON.
function(refract_leave_out option)
  string(CONCAT why ${ARGN})
  if(NOT ${option} STREQUAL AUTO)
    message(FATAL_ERROR "${why} To build without it, give -D${option}=OFF.")
  endif()
  message(WARNING "${why} Refract is built without it; -D${option}=OFF silences this.")
  set(${option} OFF PARENT_SCOPE)
endfunction()

# refract_links_in(NAME PACKAGE): this dependency's code is inside our binaries, so its licence is
# installed with them. That comes from its source, or else from its Debian PACKAGE.
function(refract_links_in name package)
  if(NOT REFRACT_INSTALL)
    return()
  endif()
  set(licences ${CMAKE_INSTALL_DOCDIR}/licences)
  set(files "")
  if(refract_${name}_SOURCE_DIR)
    file(GLOB files ${refract_${name}_SOURCE_DIR}/LICENSE*)
  endif()
  if(files)
    foreach(file IN LISTS files)
      if(IS_DIRECTORY ${file})
        install(DIRECTORY ${file} DESTINATION ${licences}/${name})
      else()
        install(FILES ${file} DESTINATION ${licences}/${name})
      endif()
    endforeach()
  else()
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${licences} RENAME ${name}.txt
            OPTIONAL)
  endif()
endfunction()

if(REFRACT_INSTALL)
  # Debian's licence files refer to this text, and do not repeat it.
  install(FILES /usr/share/common-licenses/Apache-2.0 DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences
          RENAME Apache-2.0.txt OPTIONAL)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/platform/homebrew.cmake)

# These come first. The second needs the first, and the last two decide what else is needed.
set(dependencies spirv_headers spirv_tools clang)
list(TRANSFORM dependencies REPLACE ".+" "${PROJECT_SOURCE_DIR}/third_party/\\0.cmake")
file(GLOB others CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/third_party/*.cmake)
list(APPEND dependencies ${others})
list(REMOVE_DUPLICATES dependencies)
foreach(dependency IN LISTS dependencies)
  include(${dependency})
endforeach()
