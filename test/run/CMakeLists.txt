# Every expectation file here and in examples/, on every driver. Most need Clang, to read OpenCL C or
# to check MSL.
if(NOT REFRACT_WITH_CLANG)
  return()
endif()

file(GLOB entries CONFIGURE_DEPENDS LIST_DIRECTORIES true *)
foreach(folder IN LISTS entries ITEMS ${PROJECT_SOURCE_DIR}/examples)
  if(IS_DIRECTORY ${folder})
    cmake_path(GET folder FILENAME name)
    add_test(NAME run_${name}
             COMMAND refract test ${folder} --driver vulkan --driver opencl --driver metal-cpu)
  endif()
endforeach()
