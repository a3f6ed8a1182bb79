include_guard(GLOBAL)

# refract_embed(TARGET FUNCTION FOLDER FILES...): puts the files, named relative to FOLDER, into the
# target. They may be generated. One given by an absolute path is known by its last part. Declare
# the function that returns them where you need it:
#
#   namespace refract { std::span<const EmbeddedFile> FUNCTION(); }
function(refract_embed target function folder)
  set(names "")
  set(paths "")
  foreach(name IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH name BASE_DIRECTORY ${folder} OUTPUT_VARIABLE path)
    if(IS_ABSOLUTE ${name})
      cmake_path(GET path FILENAME name)
    endif()
    list(APPEND names "${name}")
    list(APPEND paths "${path}")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cc)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/write_embedded.cmake)
  add_custom_command(OUTPUT ${source} DEPENDS ${paths} ${script} VERBATIM
                     COMMAND ${CMAKE_COMMAND} -DOUTPUT=${source} -DFUNCTION=${function}
                             "-DNAMES=${names}" "-DPATHS=${paths}" -P ${script})
  target_sources(${target} PRIVATE ${source})
endfunction()
