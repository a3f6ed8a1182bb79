// Comments that were meant as directives, and comments that only resemble them.

#include <gmock/gmock.h>

#include <string>

#include "expect/directives.h"

namespace refract::expect {
namespace {

using ::testing::StartsWith;

// The error for a file that has `comment` on line 3, below a launch's directives.
std::string ErrorWith(const std::string& comment) {
  const std::string text =
      "//@ run\n//@ arg a = 1\n" + comment + "\nkernel void k(global int* a) { *a = 7; }\n";
  try {
    ParseDirectives({Language::kOpenCl, "k.cl", text});
  } catch (const Failure& failure) {
    return failure.Format("k.cl");
  }
  return {};
}

TEST(Slips, InTheMarkAreErrors) {
  for (const char* comment :
       {"// @ expect a=1",        "// @expect a = 1",      "//\t@expect a = 1",
        "///@ expect a = 1",      "//! @expect a = 1",     "//@@ expect a = 1",
        "//@: expect a = 1",      "//# expect a = 1",      "// expect a = 1",
        "/*@ expect a = 1 */",    "//@\u00A0expect a = 1", "//\uFF20 expect a = 1",
        "//\u200B@ expect a = 1", "// @ run k global=4",   "// @run k",
        "// @golden msl",         "// @arg b = zeros:4",   "// @options -DN=4",
        "// @requires fp64",      "// @skip vulkan slow",  "// @prints done",
        "// @error undeclared",   "// @ warning unused",   "// @ note here"}) {
    EXPECT_THAT(ErrorWith(comment), StartsWith("k.cl:3:1: error: ")) << comment;
  }
}

TEST(Slips, InTheNameAreErrors) {
  for (const char* comment :
       {"//@expcet a=1", "//@Expect a=1", "//@EXPECT a = 1", "//@expects a=1", "//@expect: a=1",
        "//@expecta=1", "//@exp a=1", "// @expcet a = 1", "//@goldne msl", "//@rnu k",
        "//@eror undeclared", "//@warn unused", "//@print done", "//@option -DN=4", "//@check a=1",
        "// @ assert a = 1", "//@a=1"}) {
    EXPECT_THAT(ErrorWith(comment), StartsWith("k.cl:3:1: error: ")) << comment;
  }
}

TEST(Slips, ASecondDirectiveOnALineIsAnError) {
  for (const std::string second : {"//@ expect a = 1", "// @ expect a = 1"}) {
    EXPECT_THAT(ErrorWith("//@ arg b = 2 " + second),
                StartsWith("k.cl:3:1: error: each directive needs a line of its own"));
  }
}

TEST(Slips, AnExpectationOfAnythingIsAnError) {
  for (const char* comment : {"//@ expect a = ...", "//@ expect a = _*4, ..."}) {
    EXPECT_THAT(ErrorWith(comment), StartsWith("k.cl:3:1: error: this checks nothing"));
  }
}

TEST(Slips, AreNotCodeDocumentationOrProse) {
  for (const char* comment : {"//@compute @workgroup_size(1)",
                              "//@group(0) @binding(0) var<storage> a: u32;",
                              "// @vertex",
                              "//@align(16) x: f32,",
                              "/// @param a The result.",
                              "// @note It is slow.",
                              "// @warning Not for large inputs.",
                              "/** @arg a the result */",
                              "/// @return nothing",
                              "// @author someone@example.org",
                              "// We expect a = 7 afterwards.",
                              "// Expect a to be seven.",
                              "// expect a = the sum of both",
                              "// run k twice",
                              "// error: none",
                              "// golden ratio",
                              "// //@ expect a = 1",
                              "////@ expect a = 1",
                              "// '//@ expect a = 1' would fail.",
                              "//@ expect a = 7 // Ask me @home.",
                              "//@{",
                              "//@"}) {
    EXPECT_EQ(ErrorWith(comment), "") << comment;
  }
}

}  // namespace
}  // namespace refract::expect
