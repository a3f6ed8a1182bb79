add_library(refract_fuzz_support STATIC compile.cc fuzzer.cc token_mutator.cc)
target_include_directories(refract_fuzz_support PUBLIC ..)
target_link_libraries(refract_fuzz_support PUBLIC refract_api refract_base)

# Without libFuzzer, a fuzzer only runs the files that it is given.
add_library(refract_fuzz_replay STATIC replay.cc)
target_link_libraries(refract_fuzz_replay PRIVATE refract_fuzz_support refract_platform)
if(REFRACT_WITH_LIBFUZZER)
  target_link_options(refract_fuzz_support INTERFACE -fsanitize=fuzzer)
  target_compile_options(refract_fuzz_support PRIVATE -fno-sanitize=fuzzer-no-link)
else()
  target_link_libraries(refract_fuzz_support INTERFACE refract_fuzz_replay)
endif()
