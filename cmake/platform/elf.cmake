# What the build asks of the linker, for ELF systems. A port gives these functions for its own.

# refract_export_only(TARGET PATTERNS...): the shared library exports only the symbols that match,
# drops what they do not reach, and leaves nothing for its users to link.
function(refract_export_only target)
  set(script ${CMAKE_CURRENT_BINARY_DIR}/${target}.map)
  file(CONFIGURE OUTPUT ${script} CONTENT "{ global: ${ARGN}; local: *; };\n")
  target_link_options(${target} PRIVATE LINKER:--version-script=${script} LINKER:--gc-sections)
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${script})
  # A sanitizer's runtime comes with the program.
  if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    target_link_options(${target} PRIVATE LINKER:--no-undefined)
  endif()
endfunction()

# refract_prelink(OBJECT ROOT target ARCHIVES targets... EXPORTS patterns...): links all of ROOT, and
# what it needs of the ARCHIVES, into one object. Only the EXPORTS stay visible, so that a program
# may have its own copy of any of our dependencies.
function(refract_prelink object)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" ROOT "ARCHIVES;EXPORTS")
  list(TRANSFORM arg_ARCHIVES REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE files)
  add_custom_command(
    OUTPUT ${object}
    COMMAND ${CMAKE_LINKER} -r -o ${object} --whole-archive $<TARGET_FILE:${arg_ROOT}>
            --no-whole-archive --start-group ${files} --end-group
    COMMAND ${CMAKE_COMMAND} -DOBJECT=${object} "-DEXPORTS=${arg_EXPORTS}" -DNM=${CMAKE_NM}
            -DOBJCOPY=${CMAKE_OBJCOPY} -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/localize.cmake
    DEPENDS ${arg_ROOT} ${files} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/localize.cmake
    COMMENT "Linking the static library's one object"
    VERBATIM)
endfunction()
