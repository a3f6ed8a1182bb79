if(TARGET refract_egl_headers)
  refract_library(refract_gl_driver refract_runtime refract_api refract_egl_headers)
endif()
