# Every expectation file here and in examples/, on every driver.
set(drivers --driver vulkan --driver opencl)
if(REFRACT_WITH_CLANG)
  list(APPEND drivers --driver metal-cpu)
endif()

file(GLOB entries CONFIGURE_DEPENDS LIST_DIRECTORIES true *)
foreach(folder IN LISTS entries ITEMS ${PROJECT_SOURCE_DIR}/examples)
  if(IS_DIRECTORY ${folder})
    cmake_path(GET folder FILENAME name)
    add_test(NAME run_${name} COMMAND refract test ${folder} ${drivers})
  endif()
endforeach()
