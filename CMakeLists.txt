cmake_minimum_required(VERSION 3.25)
project(refract VERSION 0.1.0 LANGUAGES C CXX)

option(REFRACT_WITH_CLANG "Build the module that reads OpenCL C and checks MSL" ON)
option(REFRACT_BUILD_TESTS "Build the tests and the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(REFRACT_WERROR "Treat warnings as errors" OFF)

include(cmake/targets.cmake)
add_subdirectory(third_party)
add_subdirectory(src)
add_subdirectory(tools)

if(REFRACT_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
