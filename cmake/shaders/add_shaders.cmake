cmake_policy(VERSION 3.21...3.25)

include("${CMAKE_CURRENT_LIST_DIR}/add_tests.cmake")

# refract_add_shaders(TARGET SOURCES files... [TO spirv|spvasm|msl|opencl|wgsl|hlsl|glsl|header] [REFLECT]
#                     [HEADER name] [BASE_DIRECTORY folder] [OUTPUT_DIRECTORY folder]
#                     [INCLUDE_DIRECTORIES folders...] [OPTIONS flags...]
#                     [VARIANT name [flags...]]...)
#
# Compiles each source before TARGET is built. Refract's embedding guide describes the arguments.
function(refract_add_shaders target)
  set(one_word TO HEADER BASE_DIRECTORY OUTPUT_DIRECTORY)
  set(many_words SOURCES INCLUDE_DIRECTORIES OPTIONS VARIANT)
  set(keywords REFLECT ${one_word} ${many_words})
  cmake_parse_arguments(PARSE_ARGV 1 arg REFLECT "${one_word}" "${many_words}")
  _refract_settle_arguments()
  _refract_read_variants(${ARGN})

  set(names "")
  foreach(source IN LISTS arg_SOURCES)
    foreach(variant IN LISTS variants)
      _refract_compile_shader("${source}" "${variant}.${extension}" names ${flags_of_${variant}})
    endforeach()
    if(variants STREQUAL "")
      _refract_compile_shader("${source}" "${extension}" names)
    endif()
  endforeach()
  list(TRANSFORM names PREPEND "${arg_OUTPUT_DIRECTORY}/" OUTPUT_VARIABLE outputs)
  if(DEFINED arg_HEADER)
    _refract_write_header(outputs)
  endif()
  if(DEFINED arg_HEADER OR extension STREQUAL "h")
    set_property(TARGET ${target} APPEND PROPERTY INCLUDE_DIRECTORIES "${arg_OUTPUT_DIRECTORY}")
  endif()

  # A target of their own lets TARGET come from any folder, and take several calls.
  set(count 0)
  while(TARGET ${target}_shaders_${count})
    math(EXPR count "${count} + 1")
  endwhile()
  add_custom_target(${target}_shaders_${count} DEPENDS ${outputs})
  add_dependencies(${target} ${target}_shaders_${count})
endfunction()

# The functions below read the variables of refract_add_shaders.

# Checks the arguments, and gives defaults to those that are left out.
macro(_refract_settle_arguments)
  if(NOT TARGET refract::command)
    message(FATAL_ERROR "refract_add_shaders needs the refract command, but this build of Refract "
                        "has REFRACT_BUILD_TOOLS=OFF")
  elseif(NOT TARGET ${target})
    message(FATAL_ERROR "refract_add_shaders: '${target}' is not a target; add it first")
  elseif(DEFINED arg_UNPARSED_ARGUMENTS OR NOT DEFINED arg_SOURCES)
    message(FATAL_ERROR "refract_add_shaders takes a target, then SOURCES and the files")
  endif()

  if(NOT DEFINED arg_TO OR arg_TO STREQUAL "spirv")
    set(extension spv)
  elseif(arg_TO MATCHES "^(spvasm|wgsl|hlsl|glsl)$")
    set(extension ${arg_TO})
  elseif(arg_TO STREQUAL "msl")
    set(extension metal)
  elseif(arg_TO STREQUAL "opencl")
    set(extension cl)
  elseif(arg_TO STREQUAL "header")
    set(extension h)
  else()
    message(FATAL_ERROR "refract_add_shaders: TO is spirv, spvasm, msl, opencl, wgsl, hlsl, glsl "
                        "or header, not '${arg_TO}'")
  endif()

  if(NOT DEFINED arg_BASE_DIRECTORY)
    set(arg_BASE_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  endif()
  if(NOT DEFINED arg_OUTPUT_DIRECTORY)
    set(arg_OUTPUT_DIRECTORY "${target}-shaders")
  endif()
  cmake_path(ABSOLUTE_PATH arg_BASE_DIRECTORY NORMALIZE)
  cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIRECTORY BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)

  foreach(folder IN LISTS arg_INCLUDE_DIRECTORIES)
    _refract_relative_to_base(folder)
    list(APPEND arg_OPTIONS -I "${folder}")
  endforeach()
endmacro()

# Sets `variants` to their names, and `flags_of_NAME` for each. cmake_parse_arguments cannot do this,
# because it joins the words of a keyword that is repeated.
function(_refract_read_variants)
  set(variants "")
  set(variant "")
  set(previous "")
  foreach(word IN LISTS ARGN ITEMS SOURCES)
    if(previous STREQUAL "VARIANT")
      if(NOT word MATCHES "^[A-Za-z0-9_]+$" OR word IN_LIST keywords OR word IN_LIST variants)
        message(FATAL_ERROR "refract_add_shaders: each VARIANT needs a name of its own, made of "
                            "ASCII letters, digits and '_'")
      endif()
      set(variant "${word}")
      list(APPEND variants "${variant}")
      set(flags "")
    elseif(word IN_LIST keywords)
      if(NOT variant STREQUAL "")
        set(flags_of_${variant} "${flags}" PARENT_SCOPE)
      endif()
      set(variant "")
    else()
      list(APPEND flags "${word}")
    endif()
    set(previous "${word}")
  endforeach()
  set(variants "${variants}" PARENT_SCOPE)
endfunction()

# The compiler runs in the base folder and is given no absolute path to read, so that none can reach
# its output through -g or __FILE__.
function(_refract_relative_to_base variable)
  cmake_path(ABSOLUTE_PATH ${variable} NORMALIZE OUTPUT_VARIABLE path)
  cmake_path(RELATIVE_PATH path BASE_DIRECTORY "${arg_BASE_DIRECTORY}")
  set(${variable} "${path}" PARENT_SCOPE)
endfunction()

# Appends the names of the files that it makes to the list that `list_variable` names. Any further
# arguments are flags.
function(_refract_compile_shader source suffix list_variable)
  cmake_path(ABSOLUTE_PATH source NORMALIZE OUTPUT_VARIABLE absolute_source)
  _refract_relative_to_base(source)
  string(REGEX REPLACE "^(\\.\\./)+" "" name "${source}.${suffix}")
  if(name IN_LIST ${list_variable})
    message(FATAL_ERROR "refract_add_shaders: two sources would both be compiled to '${name}'")
  endif()
  set(output "${arg_OUTPUT_DIRECTORY}/${name}")
  cmake_path(GET output PARENT_PATH folder)

  set(made "${name}")
  if(arg_REFLECT)
    list(APPEND made "${name}.json")
    list(APPEND arg_OPTIONS --reflect "${output}.json")
  endif()
  list(TRANSFORM made PREPEND "${arg_OUTPUT_DIRECTORY}/" OUTPUT_VARIABLE outputs)
  add_custom_command(
    OUTPUT ${outputs}
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
    COMMAND refract::command compile ${arg_OPTIONS} ${ARGN} -o "${output}" --depfile "${output}.d"
            -- "${source}"
    COMMAND "${CMAKE_COMMAND}" "-DDEPFILE=${output}.d" "-DBASE=${arg_BASE_DIRECTORY}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/anchor_depfile.cmake"
    DEPENDS refract::command "${absolute_source}"
    DEPFILE "${output}.d"
    WORKING_DIRECTORY "${arg_BASE_DIRECTORY}"
    COMMENT "Compiling shader ${name}"
    VERBATIM COMMAND_EXPAND_LISTS)
  set(${list_variable} ${${list_variable}} ${made} PARENT_SCOPE)
endfunction()

# Appends the header to the list of outputs that `list_variable` names.
function(_refract_write_header list_variable)
  set(header "${arg_OUTPUT_DIRECTORY}/${arg_HEADER}")
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/write_header.cmake")
  add_custom_command(
    OUTPUT "${header}"
    COMMAND "${CMAKE_COMMAND}" "-DHEADER=${header}" "-DFOLDER=${arg_OUTPUT_DIRECTORY}"
            "-DNAMES=${names}" -P "${script}"
    DEPENDS ${${list_variable}} "${script}"
    COMMENT "Writing shaders into ${arg_HEADER}"
    VERBATIM)
  set(${list_variable} ${${list_variable}} "${header}" PARENT_SCOPE)
endfunction()
