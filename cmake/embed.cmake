include_guard(GLOBAL)

# refract_embed(TARGET FUNCTION FOLDER FILES...): puts the files, named relative to FOLDER, into the
# target. They may be generated. Declare the function that returns them where you need it:
#
#   namespace refract { std::span<const EmbeddedFile> FUNCTION(); }
function(refract_embed target function folder)
  set(definitions "")
  set(rows "")
  set(paths "")
  foreach(name IN LISTS ARGN)
    string(MAKE_C_IDENTIFIER "${function}_${name}" symbol)
    string(APPEND definitions "REFRACT_EMBED(${symbol}, \"${folder}/${name}\")\n")
    string(APPEND rows "      {\"${name}\", {${symbol}_begin, ${symbol}_end}},\n")
    list(APPEND paths "${folder}/${name}")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cc)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cc.in ${source} @ONLY)
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} TARGET_DIRECTORY ${target}
                              PROPERTIES OBJECT_DEPENDS "${paths}")
endfunction()
