# cmake -S examples/embed_c -B build-embed-c -DCMAKE_PREFIX_PATH=<where Refract is installed>
cmake_minimum_required(VERSION 3.22)
project(embed_c LANGUAGES C)

find_package(refract REQUIRED COMPONENTS clang)

add_executable(embed_c main.c)
target_link_libraries(embed_c PRIVATE refract::static)
