include_guard(GLOBAL)

# refract_embed(TARGET FUNCTION FOLDER FILES...): puts the files, named relative to FOLDER, into the
# target. They may be generated. One given by an absolute path is known by its last part. Declare
# the function that returns them where you need it:
#
#   namespace refract { std::span<const EmbeddedFile> FUNCTION(); }
function(refract_embed target function folder)
  set(definitions "")
  set(rows "")
  set(paths "")
  foreach(name IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH name BASE_DIRECTORY ${folder} OUTPUT_VARIABLE path)
    if(IS_ABSOLUTE ${name})
      cmake_path(GET path FILENAME name)
    endif()
    string(MAKE_C_IDENTIFIER "${function}_${name}" symbol)
    string(APPEND definitions "REFRACT_EMBED(${symbol}, \"${path}\")\n")
    string(APPEND rows "      {\"${name}\", {${symbol}_begin, ${symbol}_end}},\n")
    list(APPEND paths "${path}")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cc)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/platform/embed.cc.in ${source} @ONLY)
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} TARGET_DIRECTORY ${target}
                              PROPERTIES OBJECT_DEPENDS "${paths}")
endfunction()
