# Each file in third_party finds one dependency, if a chosen part needs it, and names its licence.
# It uses the dependency's own CMake package, and searches for files only where Debian ships none.
# What they import is not seen by a project that contains this one.

# refract_links_in(NAME PACKAGE): code of this Debian package is inside our binaries, so its licence
# is installed with them.
function(refract_links_in name package)
  if(REFRACT_INSTALL)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences
            RENAME ${name}.txt OPTIONAL)
  endif()
endfunction()

include(${CMAKE_CURRENT_LIST_DIR}/platform/homebrew.cmake)

file(GLOB dependencies CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/third_party/*.cmake)
foreach(dependency IN LISTS dependencies)
  include(${dependency})
endforeach()
