# How every folder becomes a target.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Programs find the Clang module in ../lib, so each configuration has its own bin and lib.
get_property(has_many_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
set(REFRACT_OUTPUT_FOLDER ${PROJECT_BINARY_DIR})
if(has_many_configurations)
  string(APPEND REFRACT_OUTPUT_FOLDER /$<CONFIG>)
elseif(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set_property(CACHE CMAKE_BUILD_TYPE PROPERTY VALUE Release)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${REFRACT_OUTPUT_FOLDER}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${REFRACT_OUTPUT_FOLDER}/lib)

# Engines often build with flags that this code cannot work under.
if(NOT PROJECT_IS_TOP_LEVEL)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
  set(CMAKE_UNITY_BUILD OFF)
  if(MSVC)
    add_compile_options(/GR /fp:precise)
  else()
    add_compile_options(-fexceptions $<$<COMPILE_LANGUAGE:CXX>:-frtti> -fno-fast-math -fno-lto)
  endif()
endif()

set(system ${CMAKE_SYSTEM_NAME})
if(APPLE)
  set(system macos)
elseif(EMSCRIPTEN)
  set(system wasm)
endif()
string(TOLOWER ${system} system)
if(NOT EXISTS ${CMAKE_CURRENT_LIST_DIR}/platform/${system}.cmake)
  message(FATAL_ERROR "Refract has no port for ${CMAKE_SYSTEM_NAME}; see docs/building.md.")
endif()
include(${CMAKE_CURRENT_LIST_DIR}/platform/${system}.cmake)

add_library(refract_settings INTERFACE)
target_include_directories(refract_settings INTERFACE ${PROJECT_SOURCE_DIR}/include
                                                      ${PROJECT_SOURCE_DIR}/src)
# Constant folding must round each operation, so nothing may be fused.
if(CMAKE_CXX_COMPILER_ID STREQUAL MSVC)
  # Since Visual Studio 2022, /fp:precise fuses nothing. The warnings that are turned off are about
  # narrowing, comparing or negating unsigned numbers, a class's members in a DLL, and [[gnu::...]].
  if(MSVC_VERSION LESS 1930)
    message(FATAL_ERROR "Refract needs Visual Studio 2022 or later.")
  endif()
  target_compile_options(
    refract_settings
    INTERFACE /utf-8 /EHsc /permissive- /Zc:preprocessor /Zc:__cplusplus /constexpr:steps10000000
              /fp:precise /W3 /wd4018 /wd4146 /wd4244 /wd4251 /wd4267 /wd4305 /wd5030)
elseif(MSVC)
  target_compile_options(refract_settings INTERFACE /EHsc /clang:-ffp-contract=off)
else()
  # GCC's -Wshadow also objects to scoped enumerators and to constructors' parameters.
  set(shadow_warning $<IF:$<CXX_COMPILER_ID:GNU>,-Wshadow=local,-Wshadow>)
  target_compile_options(
    refract_settings
    INTERFACE -Wall -Wextra ${shadow_warning} -Wimplicit-fallthrough -Wno-missing-field-initializers
              -ffp-contract=off $<$<BOOL:${REFRACT_WERROR}>:-Werror>)
endif()

# refract_library(NAME [RECURSE] DEPENDENCIES...): a static library of this folder's .cc files, and
# with RECURSE of those in the folders below it.
function(refract_library name)
  cmake_parse_arguments(PARSE_ARGV 1 given RECURSE "" "")
  if(given_RECURSE)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
  else()
    file(GLOB sources CONFIGURE_DEPENDS *.cc)
  endif()
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC refract_settings ${given_UNPARSED_ARGUMENTS})
  refract_reuse_headers(${name} standard)
endfunction()

# refract_test(NAME DEPENDENCIES...): a GoogleTest program of this folder's .cc files. It runs in
# the folder, so it finds its data by relative paths.
function(refract_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cc)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE refract_test_support ${ARGN})
  refract_reuse_headers(${name} test)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                           ${REFRACT_OUTPUT_FOLDER}/test-bin)
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()

# refract_find_archives(RESULT PROPERTY TARGETS...): sets RESULT to the static libraries among the
# targets, and those that their PROPERTY links, at any depth.
function(refract_find_archives result property)
  set(found "")
  set(waiting ${ARGN})
  while(waiting)
    list(POP_FRONT waiting target)
    if(TARGET ${target} AND NOT target IN_LIST found)
      get_target_property(type ${target} TYPE)
      if(type STREQUAL STATIC_LIBRARY)
        get_property(links TARGET ${target} PROPERTY ${property})
        list(APPEND found ${target})
        list(APPEND waiting ${links})
      endif()
    endif()
  endwhile()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# refract_find_left_out(RESULT ARCHIVES...): sets RESULT to the files of the installed libraries that
# the archives link, other than the archives themselves.
function(refract_find_left_out result)
  set(files "")
  foreach(archive IN LISTS ARGN)
    get_target_property(links ${archive} LINK_LIBRARIES)
    foreach(link IN LISTS links)
      if(TARGET ${link} AND NOT link IN_LIST ARGN)
        get_target_property(is_imported ${link} IMPORTED)
        get_target_property(type ${link} TYPE)
        if(is_imported AND NOT type STREQUAL INTERFACE_LIBRARY)
          get_target_property(file ${link} LOCATION)
          list(APPEND files ${file})
        endif()
      endif()
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES files)
  set(${result} ${files} PARENT_SCOPE)
endfunction()

# refract_subdirectories(EXCEPTIONS...): adds every other folder here that has a CMakeLists.txt.
function(refract_subdirectories)
  file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    if(NOT folder IN_LIST ARGN)
      add_subdirectory(${folder})
    endif()
  endforeach()
endfunction()
