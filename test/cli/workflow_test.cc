// Choosing what to test or check, and going from a test to a single run.

#include <string>
#include <utility>

#include "cli/command_fixture.h"

namespace refract {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Workflow : public CommandTest {};

TEST_F(Workflow, FilterAndListChooseCases) {
  Write("a.wgsl", std::string("//@ golden msl ir\n//@ run") + kScaleShader);
  Write("b.wgsl", "const a = nope; //@ error nope\n");
  EXPECT_EQ(Expect(0, "refract test . --list --filter 'a.*golden' --filter b.wgsl"),
            "./a.wgsl (golden msl)\n./a.wgsl (golden ir)\n./b.wgsl (diagnostics)\n");
  EXPECT_THAT(Expect(0, "refract test . --filter diagnostics"), HasSubstr("1 passed, 0 failed"));
  EXPECT_THAT(Expect(1, "refract test . --filter 'golden*a.wgsl'"), HasSubstr("matches none"));
}

TEST_F(Workflow, CheckTakesTheSourcesOfAFolder) {
  Write("my shaders/a.wgsl", kScaleShader);
  Write("my shaders/a.wgsl.golden.cl", "wrong");
  Write("my shaders/notes/a.txt", "wrong");
  Expect(0, "refract check 'my shaders'");
  EXPECT_THAT(Expect(2, "refract check 'my shaders/notes'"), HasSubstr("there is no source in"));
  Write("my shaders/deep/b.wgsl", "const a = nope;");
  EXPECT_THAT(Expect(1, "refract check 'my shaders'"),
              AllOf(HasSubstr("my shaders/deep/b.wgsl:1:11: error"), Not(HasSubstr("a.wgsl"))));
}

TEST_F(Workflow, RunTakesTheFilesLaunchUnlessItIsGivenArguments) {
  Write("in/data.csv", "1, 2");
  Write("in/a.wgsl",
        std::string(
            "//@ options --override factor=3\n//@ run workgroups=2\n//@ arg data = @data.csv") +
            kScaleShader);
  const std::string run = "refract run in/a.wgsl --print data ";
  EXPECT_EQ(Expect(0, run), "data = 3.0, 6.0\n");
  EXPECT_EQ(Expect(0, run + "--override factor=5 --workgroups 1"), "data = 5.0, 2.0\n");
  EXPECT_EQ(Expect(0, run + "--arg data=1,1"), "data = 2.0, 1.0\n");
  EXPECT_THAT(Expect(2, run + "--save data=in/data.csv"), HasSubstr("would replace the input"));
}

TEST_F(Workflow, EachVariantIsACase) {
  Write("a.wgsl", std::string(R"(//@ variant plain
//@ variant triple --override factor=3
//@ variant broken --override factor=4
//@ run
//@ only plain broken
//@ arg data = 1
//@ expect data = 2
//@ run
//@ only triple
//@ arg data = 1
//@ expect data = 3)") +
                      kScaleShader);
  EXPECT_THAT(
      Expect(1, "refract test a.wgsl"),
      AllOf(HasSubstr("pass a.wgsl (vulkan, plain)"), HasSubstr("pass a.wgsl (vulkan, triple)"),
            HasSubstr("FAIL a.wgsl (vulkan, broken)"), HasSubstr("data[0] is 4.0, expected 2.0")));
}

TEST_F(Workflow, DriversMustAgree) {
  const std::string launch =
      "//@ run global=8\n//@ arg x = random:8:seed=1:0..99\n//@ expect x = agreed\n";
  Write("same.cl", launch + "kernel void k(global int* x) { x[get_global_id(0)] *= 3; }");
  // A buffer has another address on each driver.
  Write("differs.cl", launch + "kernel void k(global ulong* x) { x[0] = (ulong)x; }");
  EXPECT_THAT(Expect(1, "refract test . --driver vulkan --driver metal-cpu"),
              AllOf(HasSubstr("FAIL ./differs.cl (metal-cpu)"),
                    HasSubstr("against the results of vulkan, 1 of the 8 values"),
                    HasSubstr("3 passed, 1 failed")));
  EXPECT_THAT(Expect(1, "refract test same.cl"), HasSubstr("needs a second driver"));
}

TEST_F(Workflow, TimeRepeatsALaunchWithoutChangingItsResults) {
  Write("a.cl", R"(kernel void k(global int* x) { printf("%d\n", ++*x); })");
  EXPECT_THAT(Expect(0, "refract run a.cl --arg x=1 --print x --time"),
              ::testing::MatchesRegex("2\nx = 2\ntime: [0-9.]+ ms, the median of [0-9]+ launches "
                                      "from [0-9.]+ ms to [0-9.]+ ms\n"));
}

TEST_F(Workflow, ArgumentsAreGivenAndReadByMember) {
  Write("a.wgsl", R"(//@ run
//@ arg s.points[1].at = 1, 2, 3
//@ arg s.scale = 2
//@ expect s = 7, 2, 0*4, 2, 4, 6, 0
//@ run
//@ arg s = previous
//@ expect s.points[1].at[2] = 12
struct Point { at: vec3f, mass: f32 }
struct Scene { count: u32, scale: f32, points: array<Point> }
@group(0) @binding(0) var<storage, read_write> s: Scene;
@compute @workgroup_size(1) fn main() { s.count += 7; s.points[1].at *= s.scale; })");
  Expect(0, "refract test a.wgsl");
  EXPECT_EQ(Expect(0, "refract run a.wgsl --print s.count --print 's.points[1]'"),
            "s.count = 7\ns.points[1] = 2.0, 4.0, 6.0, 0.0\n");
  const std::pair<const char*, const char*> mistakes[] = {
      {"--arg s.size=1", "there are: count, scale, points"},
      {"--arg s.points=1..4 --arg 's.points[0].mass=1'", "given twice"},
      {"--print 's.points[2]'", "past the end"}};
  for (const auto& [words, message] : mistakes) {
    EXPECT_THAT(Expect(2, std::string("refract run a.wgsl ") + words), HasSubstr(message));
  }
}

}  // namespace
}  // namespace refract
