# The libraries that users link: refract::refract is shared, and refract::static is not. Each holds
# src/api and all that it needs, and shows only what include/refract declares.

set(public_symbols "refract_*" "_ZN7refract*" "_ZNK7refract*")

refract_find_archives(archives LINK_LIBRARIES refract_api)
list(REMOVE_ITEM archives refract_api)
refract_merge_archives(refract_static ROOT refract_api ARCHIVES ${archives} EXPORTS ${public_symbols})
set_target_properties(refract_static PROPERTIES EXPORT_NAME static LINKER_LANGUAGE CXX
                      ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})

add_library(refract_shared SHARED)
if(WIN32)
  refract_fill_dll(refract_shared EXPORTING refract_api refract_base ARCHIVES ${archives})
  target_link_libraries(refract_shared PRIVATE ${REFRACT_LIBRARIES_LEFT_OUT})
else()
  target_sources(refract_shared PRIVATE $<TARGET_OBJECTS:refract_api>)
  target_link_libraries(refract_shared PRIVATE refract_api)
endif()
refract_export_only(refract_shared ${public_symbols})
# The C++ API's structs may grow from one minor release to the next.
set_target_properties(refract_shared PROPERTIES EXPORT_NAME refract VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

# A program in C does not link the C++ runtime of itself.
set(REFRACT_SYSTEM_LIBRARIES ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES} ${CMAKE_DL_LIBS})
list(REMOVE_ITEM REFRACT_SYSTEM_LIBRARIES "" ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
target_link_libraries(refract_static INTERFACE ${REFRACT_LIBRARIES_LEFT_OUT}
                                               ${REFRACT_SYSTEM_LIBRARIES})

foreach(library refract_shared refract_static)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME refract)
  target_compile_features(${library} INTERFACE cxx_std_20)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  if(REFRACT_WITH_CLANG)
    add_dependencies(${library} refract_clang)
  endif()
endforeach()
if(WIN32)
  set_target_properties(refract_shared PROPERTIES PREFIX "" PDB_NAME refract_dll
                        ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
  if(NOT MINGW)
    # The DLL's import library is refract.lib.
    set_target_properties(refract_static PROPERTIES OUTPUT_NAME refract_static)
  endif()
endif()
if(REFRACT_WITH_CLANG)
  # CMake puts these on a program's run path, and that is how the program finds the module.
  target_link_directories(refract_static INTERFACE
                          $<BUILD_INTERFACE:${CMAKE_LIBRARY_OUTPUT_DIRECTORY}>
                          $<INSTALL_INTERFACE:${CMAKE_INSTALL_LIBDIR}>)
endif()

add_library(refract::refract ALIAS refract_shared)
add_library(refract::static ALIAS refract_static)
