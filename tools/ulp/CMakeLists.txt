if(NOT REFRACT_BUILD_DRIVER_TESTS OR NOT REFRACT_WITH_CLANG)
  return()
endif()
file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(refract-ulp ${sources})
target_link_libraries(refract-ulp PRIVATE refract_api refract_drivers CLI11::CLI11 ${MPFR_LIBRARY})
add_dependencies(refract-ulp refract_clang)

add_test(NAME ulp COMMAND refract-ulp --type float --samples 500)
# One function for each way in which the library keeps subnormal doubles.
add_test(NAME ulp_doubles COMMAND refract-ulp --type double --samples 300 x*y x/y atan2pi exp fract
                                  normalize pow sinpi tanh)
