# What the build needs to know of Linux and its linker. A port defines the same names for its system.

# The folders of src/platform that implement its headers.
set(REFRACT_PLATFORM_FOLDERS posix linux)
set(REFRACT_WITH_METAL_CPU ON)
# Whether to build the tests, fuzzers and benchmarks that need lavapipe, PoCL or metal-cpu.
if(CMAKE_CROSSCOMPILING)
  set(REFRACT_BUILD_DRIVER_TESTS OFF)
else()
  set(REFRACT_BUILD_DRIVER_TESTS ${REFRACT_BUILD_TESTS})
endif()

# Options for the linker: drop code that nothing reaches, and never unload this library.
set(REFRACT_DROP_UNUSED LINKER:--gc-sections)
set(REFRACT_NEVER_UNLOAD LINKER:-z,nodelete)
# Every shared library costs each compile its loading time, and libstdc++ takes longer than all else
# that a small shader needs. The unwinder stays shared, since the Clang module must use the same one.
set(REFRACT_START_QUICKLY LINKER:--as-needed,--gc-sections $<$<CONFIG:Release>:-static-libstdc++>)

# refract_group_archives(RESULT FILES...): sets RESULT to what links archives that use one another.
function(refract_group_archives result)
  list(JOIN ARGN "," files)
  set(${result} "$<LINK_GROUP:RESCAN,${files}>" PARENT_SCOPE)
endfunction()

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

# refract_merge_archives(TARGET ROOT target ARCHIVES targets... EXPORTS patterns...): adds a static
# library that holds all of ROOT, and what it needs of the ARCHIVES. They are linked into one object
# in which only the EXPORTS stay visible, so that a program may have its own copy of any of our
# dependencies. It sets REFRACT_LIBRARIES_LEFT_OUT to the files that a program must link too.
function(refract_merge_archives target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" ROOT "ARCHIVES;EXPORTS")
  set(object ${REFRACT_OUTPUT_FOLDER}/refract${CMAKE_CXX_OUTPUT_EXTENSION})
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
  add_library(${target} STATIC ${object})
  refract_find_left_out(left_out ${arg_ROOT} ${arg_ARCHIVES})
  set(REFRACT_LIBRARIES_LEFT_OUT ${left_out} PARENT_SCOPE)
endfunction()
