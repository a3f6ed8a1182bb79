# What an engine meets: the examples, the documentation's samples and refract_add_shaders. These use
# the build folder; .ci/install tries the same on an installed copy.
if(NOT REFRACT_WITH_CLANG)
  return()
endif()
find_package(Vulkan REQUIRED)

set(examples ${PROJECT_SOURCE_DIR}/examples)
add_library(embed_host STATIC ${examples}/embed/device.cc ${examples}/embed/dispatch.cc)
target_include_directories(embed_host PUBLIC ${examples}/embed)
target_link_libraries(embed_host PUBLIC refract::refract refract_settings Vulkan::Vulkan)

# A program that passes by exiting with 0.
function(add_program name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${ARGN})
  # Away from bin and lib, a program needs its run path to find the Clang module.
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME ${name} COMMAND ${name})
endfunction()

add_program(example_embed ${examples}/embed/main.cc embed_host)
add_program(example_embed_c ${examples}/embed_c/main.c refract::static refract_settings)

include(${PROJECT_SOURCE_DIR}/cmake/shaders/add_shaders.cmake)
add_subdirectory(${examples}/renderer renderer)
target_link_libraries(renderer PRIVATE refract_settings)
# The header that Refract makes is C, so our rules for C++ do not apply to it.
target_include_directories(renderer SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/renderer/renderer-shaders)
set_target_properties(renderer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/renderer)
add_test(NAME example_renderer COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/renderer_test.py)
set_tests_properties(example_renderer PROPERTIES ENVIRONMENT RENDERER=$<TARGET_FILE:renderer> TIMEOUT 120)

# Programs that were written for the first release keep building and running.
add_program(first_release_cc first_release/program.cc refract::refract refract_settings)
add_program(first_release_c first_release/program.c refract::refract refract_settings)
add_program(first_release_abi first_release/program.c refract::refract refract_settings)
target_include_directories(first_release_abi BEFORE PRIVATE first_release/include)
# Before version 13, GCC warns even if the enumerator that a switch lacks is [[maybe_unused]].
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  set_property(SOURCE first_release/program.cc PROPERTY COMPILE_OPTIONS -Wno-switch)
else()
  set_property(SOURCE first_release/program.cc PROPERTY COMPILE_OPTIONS -Werror=switch)
endif()

include(extract_samples.cmake)
foreach(page README.md docs/api.md docs/embedding.md docs/overrides.md docs/pipelines.md)
  extract_samples(${page} samples)
  foreach(sample IN LISTS samples)
    cmake_path(GET sample STEM name)
    file(STRINGS ${sample} main REGEX "^int main\\(")
    if(main)
      add_program(${name} ${sample} embed_host)
    else()
      add_library(${name} OBJECT ${sample})
      target_link_libraries(${name} PRIVATE embed_host)
    endif()
  endforeach()
endforeach()

add_test(NAME add_shaders COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/add_shaders_test.py)
set_property(TEST add_shaders PROPERTY ENVIRONMENT REFRACT_COMMAND=$<TARGET_FILE:refract>)
