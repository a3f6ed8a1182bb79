# cmake -S examples/renderer -B build-renderer -DCMAKE_PREFIX_PATH=<where Refract is installed>
cmake_minimum_required(VERSION 3.21)
project(renderer LANGUAGES CXX)

if(NOT TARGET refract::refract)
  find_package(refract REQUIRED)
endif()
find_package(Vulkan REQUIRED)

add_executable(renderer main.cc pipeline.cc scene.cc shader_tree.cc ../embed/device.cc)
target_include_directories(renderer PRIVATE ../embed)
target_link_libraries(renderer PRIVATE refract::refract Vulkan::Vulkan)

# This makes sphere.wesl.h, with the structs that the host fills.
refract_add_shaders(renderer SOURCES shaders/sphere.wesl BASE_DIRECTORY shaders TO header)
