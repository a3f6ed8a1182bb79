refract_library(refract_test_support refract_ir refract_platform GTest::gmock GTest::gtest)
target_include_directories(refract_test_support PUBLIC ${PROJECT_SOURCE_DIR}/test)
