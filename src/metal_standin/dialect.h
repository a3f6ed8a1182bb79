// Turns MSL into the C++ that Clang parses. It works on tokens, after the preprocessor, so every
// message keeps its place in the source.
//
//   device, threadgroup, constant    __global, __local, const __constant
//   thread                           nothing, or __private after a method's parameters
//   threadgroup float a[4];          static __local float a[4];
//   kernel, [[buffer(0)]]            annotate("kernel"), annotate("buffer", 0)
//   coherent(device)                 nothing
//   1.5h                             1.5f16
//   c ? a : b                        c ? __metal_branch(), a : b (see detail/vector.h)
//
// Keywords that Metal lacks, such as `goto` and `double`, are reported here.
#pragma once

#include <clang/Basic/SourceLocation.h>

#include <cstdint>
#include <set>

namespace clang {
class Preprocessor;
}

namespace refract::metal {

// Records where the translation dropped `thread`, so that the rules can still see it. Each mark is
// the location of the next token that is not a qualifier.
using ThreadMarks = std::set<clang::SourceLocation>;

// Preprocesses the main file to its end, and leaves the translation for the parser to read.
ThreadMarks TranslateDialect(clang::Preprocessor& preprocessor, uint32_t version);

}  // namespace refract::metal
