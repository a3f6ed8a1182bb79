// Which memory is marked NonWritable in a kernel that takes addresses. test/run/addresses runs such
// kernels.
#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "base/concat.h"
#include "refract/compiler.h"

namespace refract {
namespace {

// The kernel always writes `out`, so any mark is for `a`.
bool MarksA(std::string_view body, bool is_disjoint = true) {
  const std::string text = Concat(R"(
      uint4 Get(const uint4* p) { return *p; }
      void Clear(const uint4* p) { *(uint4*)p = 0; }
      global const uint4* Next(global const uint4* p) { return p + 1; }
      kernel void k(global uint4* out, ulong number, global const uint4* a) {
        out[0] = a[0];)",
                                  body, "}");
  Options options = {.target = Target::kSpirvAssembly,
                     .validate = true,
                     .opencl_options = {"-cl-std=CL2.0"},
                     .pointers = PointerMode::kAddresses};
  if (is_disjoint) options.opencl_options.emplace_back("-cl-disjoint-buffers");
  const Result result = Compile({Language::kOpenCl, "test.cl", text}, options);
  EXPECT_TRUE(result.ok()) << body;
  return result.code.find("NonWritable") != std::string::npos;
}

TEST(ReadOnlyMemory, NeedsAPromiseThatNothingOverlapsIt) {
  EXPECT_TRUE(MarksA(""));
  EXPECT_FALSE(MarksA("", /*is_disjoint=*/false));
}

TEST(ReadOnlyMemory, SurvivesCallsVariablesAndUnknownReads) {
  for (const char* body : {"out[1] = Get(Next(a));",
                           "for (global const uint4* p = a; p != a + number; ++p) *out += *p;",
                           "out[1] = *(global uint4*)number;"}) {
    EXPECT_TRUE(MarksA(body)) << body;
  }
}

TEST(ReadOnlyMemory, IsRuledOutByAnyWayToWriteIt) {
  for (const char* body : {
           "((global char*)a)[number] = 1;",
           "atomic_inc((global int*)a);",
           "Clear(a);",
           "Clear(Next(a));",
           "Clear(number ? Next(a) : out);",
           "global const uint4* p = out; for (int i = 0; i < number; ++i) { Clear(p); p = a; }",
           "global const uint4* both[] = {out, a}; Clear(both[number]);",
           "global const uint4* p = out; global const uint4** q = &p; q[number] = a; Clear(p);",
           "*(global uint4*)number = 0;",
           "**(global uint4* global*)out = 0;",
           "((global char*)0)[number] = 0;",
       }) {
    EXPECT_FALSE(MarksA(body)) << body;
  }
}

}  // namespace
}  // namespace refract
