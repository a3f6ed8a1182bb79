# Reading other projects' headers is half the cost of compiling one of our small files. With
# REFRACT_PRECOMPILE_HEADERS, each of three sets of them is read once, and targets share the result.
# Every file must still include what it uses: tools/lint reads it without these sets.

# refract_reuse_headers(TARGET standard|clang|test)
function(refract_reuse_headers target set)
  if(TARGET refract_${set}_headers)
    target_precompile_headers(${target} REUSE_FROM refract_${set}_headers)
  endif()
endfunction()

if(NOT REFRACT_PRECOMPILE_HEADERS OR MSVC)
  return()
endif()

# refract_precompile(TARGET LINKS libraries... HEADERS headers...): the target must have the same
# flags as those that reuse its headers, and gets them by linking the same libraries.
function(refract_precompile target)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "LINKS;HEADERS")
  set(source ${PROJECT_BINARY_DIR}/empty_program.cc)
  file(CONFIGURE OUTPUT ${source} CONTENT "int main() {}\n")
  target_sources(${target} PRIVATE ${source})
  target_link_libraries(${target} PRIVATE refract_settings ${given_LINKS})
  target_precompile_headers(
    ${target} PRIVATE <algorithm> <array> <bit> <cmath> <deque> <functional> <map> <memory> <mutex>
    <optional> <set> <span> <string> <unordered_map> <variant> <vector> ${given_HEADERS})
  # The result names its folder, so ccache must not give it to another checkout. Without a time
  # stamp it is the same each time, so ccache can still keep the objects that use it.
  set_target_properties(${target} PROPERTIES CXX_COMPILER_LAUNCHER "" EXPORT_COMPILE_COMMANDS OFF)
  target_compile_options(
    ${target} PRIVATE "$<$<CXX_COMPILER_ID:Clang,AppleClang>:SHELL:-Xclang -fno-pch-timestamp>")
endfunction()

add_library(refract_standard_headers STATIC EXCLUDE_FROM_ALL)
refract_precompile(refract_standard_headers)

if(REFRACT_WITH_CLANG)
  add_library(refract_clang_headers STATIC EXCLUDE_FROM_ALL)
  refract_precompile(
    refract_clang_headers LINKS refract_clang_libraries
    HEADERS <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/Expr.h> <clang/Lex/Preprocessor.h>)
endif()

# Programs are compiled with other flags than libraries, so this one is a program too.
if(REFRACT_BUILD_TESTS)
  add_executable(refract_test_headers EXCLUDE_FROM_ALL)
  set_target_properties(refract_test_headers PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                        ${REFRACT_OUTPUT_FOLDER}/test-bin)
  refract_precompile(refract_test_headers LINKS GTest::gmock GTest::gtest HEADERS <gmock/gmock.h>)
endif()
