# cmake -S examples/embed -B build-embed -DCMAKE_PREFIX_PATH=<where Refract is installed>
cmake_minimum_required(VERSION 3.21)
project(embed LANGUAGES CXX)

find_package(refract REQUIRED COMPONENTS clang)
find_package(Vulkan REQUIRED)

add_executable(embed main.cc device.cc dispatch.cc)
target_link_libraries(embed PRIVATE refract::refract Vulkan::Vulkan)
