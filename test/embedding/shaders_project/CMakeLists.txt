cmake_minimum_required(VERSION 3.21)
project(shaders LANGUAGES C)

add_executable(refract::command IMPORTED)
set_target_properties(refract::command PROPERTIES IMPORTED_LOCATION $ENV{REFRACT_COMMAND})
include(${ADD_SHADERS})

add_executable(print_arrays main.c)
refract_add_shaders(print_arrays SOURCES "my shaders/fill.cl" "my shaders/2 café.wgsl"
                    INCLUDE_DIRECTORIES headers OPTIONS -g -DFACTOR=3 REFLECT HEADER vulkan.h)
refract_add_shaders(print_arrays SOURCES "${CMAKE_CURRENT_SOURCE_DIR}/my shaders/2 café.wgsl"
                    BASE_DIRECTORY "my shaders" OUTPUT_DIRECTORY metal TO msl OPTIONS -g
                    HEADER metal.h)
refract_add_shaders(print_arrays SOURCES "my shaders/lit.wesl" VARIANT plain
                    VARIANT wide -DWIDE "-DWIDTH=20 + 2" OUTPUT_DIRECTORY variants TO spvasm
                    OPTIONS -DWIDTH=1)
refract_add_shaders(print_arrays SOURCES scene.wgsl OUTPUT_DIRECTORY structs TO header)

enable_testing()
refract_add_tests(shaders PATHS "my shaders" DRIVERS vulkan OPTIONS --filter vulkan)
