# What the build needs to know of Windows and its linkers. linux.cmake says what each name means.

set(REFRACT_PLATFORM_FOLDERS windows)
set(REFRACT_WITH_METAL_CPU OFF)
set(REFRACT_BUILD_DRIVER_TESTS OFF)

# The driver calls platform::KeepThisBinaryLoaded instead.
set(REFRACT_NEVER_UNLOAD "")
if(MINGW)
  set(REFRACT_DROP_UNUSED LINKER:--gc-sections)
  set(large_stack LINKER:--stack=8388608)
else()
  set(REFRACT_DROP_UNUSED LINKER:/OPT:REF)
  set(large_stack LINKER:/STACK:8388608)
endif()
set(REFRACT_START_QUICKLY ${REFRACT_DROP_UNUSED})
# Our programs get as much stack as on the other systems, where Windows would give them 1 MB.
add_link_options("$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${large_stack}>")

add_compile_definitions(NOMINMAX _CRT_SECURE_NO_WARNINGS)
# An object file has room for too few sections, unless these say otherwise.
if(MSVC)
  add_compile_options(/bigobj)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-Wa,-mbig-obj)
endif()

# Only GNU's linker minds the order of archives.
function(refract_group_archives result)
  if(MINGW)
    set(ARGN -Wl,--start-group ${ARGN} -Wl,--end-group)
  endif()
  set(${result} ${ARGN} PARENT_SCOPE)
endfunction()

# A list of exports cannot have wildcards here. So for those we rely on dllexport, which REFRACT_API
# becomes in the target's own sources.
function(refract_export_only target)
  target_compile_definitions(${target} PRIVATE REFRACT_BUILDING_DLL)
  target_link_options(${target} PRIVATE ${REFRACT_DROP_UNUSED})
  if(NOT ARGN MATCHES "[*]")
    list(JOIN ARGN "\n" symbols)
    set(file ${CMAKE_CURRENT_BINARY_DIR}/${target}.def)
    file(CONFIGURE OUTPUT ${file} CONTENT "EXPORTS\n${symbols}\n")
    target_sources(${target} PRIVATE ${file})
  endif()
endfunction()

# refract_fill_dll(TARGET EXPORTING archives... ARCHIVES archives...): gives the DLL the objects of
# the ARCHIVES, and its own copy of the sources that define the API. With dllexport in the archives
# themselves, every program that links them would export the API too.
function(refract_fill_dll target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "EXPORTING;ARCHIVES")
  target_link_libraries(${target} PRIVATE refract_settings)
  foreach(archive IN LISTS arg_EXPORTING)
    target_sources(${target} PRIVATE $<TARGET_PROPERTY:${archive},SOURCES>)
    target_compile_definitions(${target} PRIVATE $<TARGET_PROPERTY:${archive},COMPILE_DEFINITIONS>)
    target_include_directories(${target} SYSTEM
                               PRIVATE $<TARGET_PROPERTY:${archive},INCLUDE_DIRECTORIES>)
  endforeach()
  foreach(archive IN LISTS arg_ARCHIVES)
    get_target_property(is_imported ${archive} IMPORTED)
    if(NOT is_imported AND NOT archive IN_LIST arg_EXPORTING)
      target_sources(${target} PRIVATE $<TARGET_OBJECTS:${archive}>)
    endif()
  endforeach()
endfunction()

include(${CMAKE_CURRENT_LIST_DIR}/collect_objects.cmake)
