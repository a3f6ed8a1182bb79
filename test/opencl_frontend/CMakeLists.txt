if(REFRACT_WITH_CLANG)
  refract_test(opencl_frontend_test refract_clang_loader refract_ir)
  add_dependencies(opencl_frontend_test refract_clang)
endif()
