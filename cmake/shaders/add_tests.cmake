cmake_policy(VERSION 3.21...3.25)

# refract_add_tests(NAME PATHS folders-or-files... [DRIVERS names...] [OPTIONS flags...])
#
# Adds a CTest test that runs `refract test`. The command searches the folders each time, so a new
# shader test needs no new configure. Refract's embedding guide describes the arguments.
function(refract_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PATHS;DRIVERS;OPTIONS")
  if(NOT TARGET refract::command)
    message(FATAL_ERROR "refract_add_tests needs the refract command, but this build of Refract "
                        "has REFRACT_BUILD_TOOLS=OFF")
  elseif(DEFINED arg_UNPARSED_ARGUMENTS OR NOT DEFINED arg_PATHS)
    message(FATAL_ERROR "refract_add_tests takes a name, then PATHS and the folders")
  endif()
  list(TRANSFORM arg_DRIVERS PREPEND "--driver=")
  add_test(NAME "${name}"
           COMMAND refract::command test ${arg_DRIVERS} ${arg_OPTIONS}
                   --report "${CMAKE_CURRENT_BINARY_DIR}/${name}.html" -- ${arg_PATHS}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endfunction()
