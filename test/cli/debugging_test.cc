// What the command shows of a fault. test/run/debugging has each kind of fault, on each driver.
#include <string>

#include "cli/command_fixture.h"

namespace refract {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Debugging : public CommandTest {};

TEST_F(Debugging, AFaultFailsTheRunAndItsTextStaysText) {
  Write("100%s é.cl",
        "kernel void k(global int* a) {\r\n  a[0] = 7 %a[get_global_id(0)];\r\n}\r\n");
  const std::string run = "refract run '100%s é.cl' --sanitize --global 2 --offset 1 --arg a=";
  EXPECT_EQ(Expect(1, run + "1,1,0 --save a=a.bin"),
            "100%s é.cl:2:12: error: division by zero: this divides 7 by 0\n"
            "  a[0] = 7 %a[get_global_id(0)];\n"
            "           ^\n"
            "note: in invocation (2, 0, 0)\n");
  EXPECT_FALSE(Exists("a.bin"));
  EXPECT_EQ(Expect(0, run + "1,4,4 --print a"), "a = 3, 4, 4\n");
}

TEST_F(Debugging, ARaceNamesBothInvocations) {
  Write("a.cl", R"(kernel void k(global int* a) {
    if (get_global_id(0) == 1 && get_global_id(1) == 2) *a = 1;
    if (get_global_id(0) == 3 && get_global_id(1) == 1) *a = 2;
  })");
  EXPECT_THAT(Expect(1, "refract run a.cl --sanitize --global 4,4 --local 2,2 --arg a=0"),
              AllOf(HasSubstr("in invocation (1, 2, 0)"), HasSubstr("in invocation (3, 1, 0)")));
}

TEST_F(Debugging, AFullBufferLosesLinesButNoFault) {
  Write("a.wgsl", R"(enable refract_debug;
    @compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
      print(array<vec4u, 16>());
      assert(id.x != 4095);
    })");
  EXPECT_THAT(Expect(1, "refract run a.wgsl --workgroups 64 >/dev/null"),
              AllOf(HasSubstr("some lines are missing"),
                    HasSubstr("a.wgsl:4:7: error: the assertion failed\n")));
}

TEST_F(Debugging, ATestFailsForAFaultThatIsUnexpectedOrMissing) {
  const std::string start =
      "enable refract_debug;\n//@ run\n@compute @workgroup_size(1) fn f() {\n";
  Write("unexpected.wgsl", start + "print(7);\nassert(false);\n}");
  EXPECT_THAT(Expect(1, "refract test unexpected.wgsl"),
              AllOf(HasSubstr("unexpected.wgsl:5:1: error: the assertion failed"),
                    HasSubstr("unexpected.wgsl:4 (0, 0, 0): 7 = 7")));
  Write("elsewhere.wgsl", start + "assert(true);  //@ fault assertion\nassert(false);\n}");
  EXPECT_THAT(Expect(1, "refract test elsewhere.wgsl"), HasSubstr("this fault was not reported"));
}

TEST_F(Debugging, ATrapNamesTheLineOfTheSource) {
  Write("é.cl", R"(kernel void k(global int* a) {
    printf("before\n");
    a[0] += 1;
    a[1] *= 2;
  })");
  // AddressSanitizer warns between these two lines, as metal-cpu switches stacks.
  EXPECT_THAT(Expect(1, "refract run é.cl -g --driver metal-cpu --arg a=1,2000000000"),
              testing::AllOf(testing::StartsWith("before\n"),
                             testing::EndsWith("\né.cl:4: error: metal-cpu trapped 'k': signed "
                                               "integer overflow in a multiplication\n")));
}

TEST_F(Debugging, PlainWgslHasNeitherBuiltin) {
  Write("plain.wgsl", "fn f() { print(1); }");
  EXPECT_THAT(Expect(1, "refract check plain.wgsl"),
              HasSubstr("unknown name 'print'; Refract has it after 'enable refract_debug;'"));
  Write("own.wgsl", R"(enable refract_debug;
    fn print(x: i32) -> i32 { return x; }
    @compute @workgroup_size(1) fn f() { _ = print(1); })");
  EXPECT_THAT(Expect(0, "refract compile own.wgsl -o a.spv --reflect -"), Not(HasSubstr("printf")));
}

TEST_F(Debugging, MisusedBuiltinsAreRefusedAtTheirPlace) {
  const auto refusal = [&](const std::string& statement) {
    Write("a.wgsl", "enable refract_debug;\n@compute @workgroup_size(1) fn f() { var x = 1;\n" +
                        statement + "}");
    return Expect(1, "refract compile a.wgsl -o a.spv");
  };
  EXPECT_THAT(refusal("assert();"), HasSubstr("3:1: error: 'assert' needs a condition"));
  EXPECT_THAT(refusal("assert(x);"), HasSubstr("3:8: error: the condition must be of type 'bool'"));
  EXPECT_THAT(refusal("print(&x);"), HasSubstr("3:7: error: 'print' cannot show 'ptr<"));
  EXPECT_THAT(refusal("assert(true, mat4x4f(), x);"), HasSubstr("than the limit of 16"));
  EXPECT_THAT(refusal("print(array<f32, 257>());"), HasSubstr("than the limit of 256"));
}

}  // namespace
}  // namespace refract
