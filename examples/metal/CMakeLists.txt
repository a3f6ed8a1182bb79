# cmake -S examples/metal -B build-metal -DCMAKE_PREFIX_PATH=<where Refract is installed>
cmake_minimum_required(VERSION 3.21)
project(metal_host LANGUAGES CXX)

find_package(refract REQUIRED)

add_executable(metal_host main.cc device.cc pipelines.cc)
target_link_libraries(metal_host PRIVATE refract::refract objc "-framework Foundation"
                                         "-framework Metal")
