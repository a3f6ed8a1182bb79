add_subdirectory(support)

# This folder holds the fuzzers. Start at support/fuzzer.h, which each file in targets/ implements;
# `run` starts one. random/ generates whole programs, and `random/compare` compares their results
# across drivers. See docs/fuzzing.md and docs/random-programs.md.
#
# refract_fuzzer(NAME DEPENDENCIES...) adds the program fuzz-NAME, and a test that replays its
# findings.
function(refract_fuzzer name)
  add_executable(fuzz-${name} targets/${name}.cc)
  target_link_libraries(fuzz-${name} PRIVATE refract_fuzz_support ${ARGN})
  set_target_properties(fuzz-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                ${REFRACT_OUTPUT_FOLDER}/test-bin)
  file(GLOB findings CONFIGURE_DEPENDS findings/${name}/*)
  if(findings)
    add_test(NAME fuzz_${name}_findings COMMAND fuzz-${name} ${findings})
  endif()
endfunction()

refract_fuzzer(wgsl)
refract_fuzzer(wesl)
refract_fuzzer(spirv)
refract_fuzzer(ir refract_ir)
refract_fuzzer(directives refract_expect)
if(REFRACT_WITH_CLANG)
  refract_fuzzer(opencl)
  refract_fuzzer(binary refract_icd_binary refract_xxhash)
  add_dependencies(fuzz-opencl refract_clang)
  add_dependencies(fuzz-binary refract_clang)
endif()
