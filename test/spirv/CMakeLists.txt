refract_test(spirv_test refract_spirv refract_api)
if(NOT REFRACT_WITH_CLANG)
  # These read OpenCL C.
  set_source_files_properties(pointer_modes_test.cc promises_test.cc read_only_test.cc
                              PROPERTIES HEADER_FILE_ONLY ON)
endif()
