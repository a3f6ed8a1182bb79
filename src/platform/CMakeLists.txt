refract_library(refract_platform refract_base ${CMAKE_DL_LIBS})
