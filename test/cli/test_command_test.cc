// What docs/expectations.md promises of `refract test`.

#include <string>
#include <utility>

#include "cli/command_fixture.h"

namespace refract {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Expectations : public CommandTest {
 protected:
  void WriteTest(const std::string& name, const std::string& directives) const {
    Write(name, directives + kScaleShader);
  }
};

constexpr const char* kRight = "//@ run\n//@ arg data = 1, 2\n//@ expect data = 2, 2";
constexpr const char* kWrong = "//@ run\n//@ arg data = 1, 2\n//@ expect data = 2, 4";

TEST_F(Expectations, EachCasePassesFailsOrIsSkippedAlone) {
  WriteTest("right.wgsl", kRight);
  WriteTest("deep/wrong.wgsl", kWrong);
  WriteTest("skipped.wgsl", std::string("//@ skip vulkan it is slow\n") + kWrong);
  WriteTest("misspelt.wgsl", "//@ rnu");
  WriteTest("plain.wgsl", "");
  EXPECT_THAT(Expect(1, "refract test . --junit report.xml"),
              AllOf(HasSubstr("wrong.wgsl:3:1: error: 1 of the 2 values of 'data' is wrong\n"
                              "  data[1] is 2.0, expected 4.0\n"),
                    HasSubstr("skip ./skipped.wgsl (vulkan): it is slow"),
                    HasSubstr("misspelt.wgsl:1:1: error: unknown directive 'rnu'"),
                    HasSubstr("[4/4]"), HasSubstr("1 passed, 2 failed, 1 skipped")));
  EXPECT_THAT(Read("report.xml"), HasSubstr(R"(tests="4" failures="2" errors="0" skipped="1")"));
}

TEST_F(Expectations, UpdateRewritesGoldensAndNeverValues) {
  WriteTest("a.wgsl", std::string("//@ golden opencl\n") + kWrong);
  const std::string source = Read("a.wgsl");
  EXPECT_THAT(Expect(1, "refract test . --update"), HasSubstr("1 failed, 0 skipped, 1 updated"));
  EXPECT_EQ(Read("a.wgsl"), source);

  WriteTest("a.wgsl", "//@ golden opencl");
  Expect(0, "sed -i 's/$/\\r/' a.wgsl.golden.cl && refract test .");
  EXPECT_THAT(Expect(1, "refract test . --override factor=37"),
              AllOf(HasSubstr("--- ./a.wgsl.golden.cl\n+++ the output\n@@"), HasSubstr("37.0f")));
  EXPECT_THAT(Expect(1, "rm a.wgsl.golden.cl; refract test ."), HasSubstr("is missing"));
}

TEST_F(Expectations, LaunchesOnlyLeavesOutGoldensAndDiagnostics) {
  WriteTest("a.wgsl", std::string("//@ golden opencl\n") + kRight);
  Write("b.wgsl", "const a = 1; //@ error nope\n");
  EXPECT_THAT(Expect(1, "refract test ."), HasSubstr("1 passed, 2 failed"));
  EXPECT_THAT(Expect(0, "refract test . --launches-only"), HasSubstr("1 passed, 0 failed"));
  EXPECT_THAT(Expect(1, "refract test b.wgsl --launches-only"), HasSubstr("no test there has a"));
}

TEST_F(Expectations, DiagnosticsMustMatchBothWays) {
  Write("right.wgsl", "const a = nope; //@ error nope\n");
  Write("pipeline.wgsl",
        "//@ options --override n=0\noverride n: u32;\n//@ error workgroup\n"
        "@compute @workgroup_size(n) fn main() {}");
  Expect(0, "refract test .");
  Write("wrong.wgsl", "const a = 1; //@ error nope\nconst b = nope;\n");
  EXPECT_THAT(Expect(1, "refract test wrong.wgsl"),
              AllOf(HasSubstr("expected, but not reported: wrong.wgsl:1: error: nope"),
                    HasSubstr("reported, but not expected: wrong.wgsl:2:11: error: ")));
}

TEST_F(Expectations, AFeatureThatTheDeviceLacksIsASkipButOneTakenAwayIsAFailure) {
  Write("double.cl",
        "//@ run\n//@ arg x = 1\n//@ expect x = 2\n"
        "kernel void k(global double* x) { *x += 1; }");
  EXPECT_THAT(Expect(1, "refract test . --driver metal-cpu"),
              AllOf(HasSubstr("lacks fp64"), HasSubstr("0 passed, 0 failed, 1 skipped"),
                    HasSubstr("nothing passed")));
  Expect(1, "refract test . --driver vulkan --features -fp64");
}

TEST_F(Expectations, AnErrorBeforeAMissingFeatureIsAFailure) {
  Write("double.cl",
        "//@ run\n//@ arg x = 1\n//@ expect x = 2\n"
        "int f() { return nope; } kernel void k(global double* x) { *x += 1; }");
  EXPECT_THAT(Expect(1, "refract test . --driver metal-cpu"), HasSubstr("1 failed, 0 skipped"));
}

TEST_F(Expectations, TooMuchWorkgroupMemoryIsASkip) {
  Write("large.wgsl",
        "//@ run\nvar<workgroup> w: array<f32, 100000>;\n"
        "@compute @workgroup_size(1) fn main() { w[0] = 1; }");
  EXPECT_THAT(
      Expect(1, "refract test ."),
      AllOf(HasSubstr("400000 bytes of workgroup memory are past"), HasSubstr("1 skipped")));
}

TEST_F(Expectations, AnIncludeFolderIsBesideTheTest) {
  Write("deep/headers/two.h", "#define TWO 2");
  Write("deep/k.cl",
        "//@ options -I headers\n//@ run\n//@ arg x = 0\n//@ expect x = 2\n"
        "#include <two.h>\nkernel void k(global int* x) { *x = TWO; }");
  EXPECT_THAT(Expect(0, "refract test ."), HasSubstr("1 passed"));
}

TEST_F(Expectations, AKernelThatCrashesOrHangsFailsAlone) {
  Write("crash.cl", "//@ run\n//@ arg x = null\nkernel void k(volatile global int* x) { *x = 1; }");
  WriteTest("right.wgsl", kRight);
  EXPECT_THAT(Expect(1, "refract test . --driver opencl"),
              AllOf(HasSubstr("FAIL ./crash.cl"), HasSubstr("1 passed, 1 failed")));
  Write("hang.cl",
        "//@ run\n//@ arg x = 0\nkernel void k(volatile global int* x) { while (!*x); }");
  EXPECT_THAT(Expect(1, "refract test hang.cl --driver opencl --timeout 2"),
              HasSubstr("did not finish in 2.0 s"));
}

TEST_F(Expectations, AWrongPictureIsWrittenWithItsDifference) {
  Write("paint.wgsl", R"(
//@ run workgroups=2
//@ arg image = texture:2x1
//@ expect image = @paint.png
override green = 0.0;
@group(0) @binding(0) var image: texture_storage_2d<rgba8unorm, write>;
@compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
  textureStore(image, id.xy, vec4f(1, green * f32(id.x), 0, 1));
})");
  Expect(0, "refract run paint.wgsl --workgroups 2 --arg image=texture:2x1 --save image=paint.png");
  Expect(0, "refract test .");
  EXPECT_THAT(Expect(1, "refract test . --update --override green=0.2"),
              HasSubstr("image[0][1] is (255, 51, 0, 255), expected (255, 0, 0, 255)"));
  EXPECT_TRUE(Exists("paint.actual.png"));

  Write("show.wgsl",
        "@group(0) @binding(0) var image: texture_2d<f32>;\n"
        "@compute @workgroup_size(1) fn main() {}");
  EXPECT_EQ(Expect(0, "refract run show.wgsl --arg image=@paint.difference.png --print image"),
            "image = 0, 0, 0, 255, 0, 255, 0, 255\n");
}

TEST_F(Expectations, ANamedFileThatAsksForNothingIsListed) {
  WriteTest("plain.wgsl", "// It runs.\n");
  WriteTest("golden.wgsl", "//@ golden msl\n");
  EXPECT_THAT(Expect(0, "refract test --update golden.wgsl plain.wgsl"),
              AllOf(HasSubstr("skip plain.wgsl"), HasSubstr("no //@ directive")));
  EXPECT_THAT(Expect(1, "refract test plain.wgsl"), HasSubstr("no cases"));
  EXPECT_THAT(Expect(0, "mkdir empty && refract test golden.wgsl empty"), HasSubstr("skip empty"));
}

TEST_F(Expectations, GoldensWithSourceLinesHoldNoFolder) {
  WriteTest("my shaders/lines.wgsl", "//@ options -g\n//@ golden msl spvasm\n");
  Expect(0, "refract test --update 'my shaders'");
  Expect(0, "cd 'my shaders' && refract test lines.wgsl && refract test \"$PWD\"");
  EXPECT_THAT(Read("my shaders/lines.wgsl.golden.metal"), HasSubstr(" \"lines.wgsl\""));
}

TEST_F(Expectations, LinkedFoldersAreSearchedOnce) {
  Write("tests/right.wgsl", "const a = nope; //@ error nope\n");
  Write("shared/wrong.wgsl", "const a = 1; //@ error nope\n");
  Expect(0, "ln -s ../shared tests/common && ln -s ../tests shared/back");
  EXPECT_THAT(Expect(1, "refract test tests"),
              AllOf(HasSubstr("FAIL tests/common/wrong.wgsl"), HasSubstr("1 passed, 1 failed")));
  EXPECT_THAT(Expect(1, "rm -r shared && refract test tests"),
              AllOf(HasSubstr("FAIL tests/common"), HasSubstr("which cannot be found")));
}

TEST_F(Expectations, StagesThatDoNotMatchAreALocatedError) {
  const std::pair<std::string, const char*> cases[] = {
      {"@location(1) c: vec4f", "reads @location(1), which 'vs' does not write"},
      {"@location(0) c: vec2f", "reads @location(0) as '"},
      {"@location(0) @interpolate(flat) c: vec4f", "with @interpolate(flat), but 'vs' writes"}};
  for (const auto& [input, message] : cases) {
    Write("a.wgsl",
          "//@ draw vs fs\n//@ arg frame:0 = texture:1x1\n"
          "struct V { @builtin(position) p: vec4f, @location(0) c: vec4f }\n"
          "@vertex fn vs() -> V { return V(); }\n@fragment fn fs(" +
              input + ") -> @location(0) vec4f { return c.xyxy; }");
    EXPECT_THAT(Expect(1, "refract test a.wgsl"),
                AllOf(HasSubstr("a.wgsl:5:"), HasSubstr(message)));
  }
}

TEST_F(Expectations, AColorFrameCannotHaveADepthFormat) {
  Write("a.wgsl", R"(//@ draw vs fs
//@ arg frame:0 = texture:1x1:depth32float
@vertex fn vs() -> @builtin(position) vec4f { return vec4f(); }
@fragment fn fs() -> @location(0) f32 { return 1; })");
  EXPECT_THAT(Expect(1, "refract test a.wgsl"), HasSubstr("in the format depth32float"));
}

TEST_F(Expectations, ValuesComeFromDataFiles) {
  Write("in.csv", "value\n1.5\n2.5\n");
  Write("out.txt", "3 2.5\n");
  WriteTest("a.wgsl",
            "//@ run\n//@ arg data = @in.csv\n//@ expect data = @out.txt\n"
            "//@ expect data = @out.npy");
  Expect(0, "refract run a.wgsl --arg data=@in.csv --save data=out.npy && refract test a.wgsl");
  Write("out.txt", "3 5\n");
  EXPECT_THAT(Expect(1, "refract test a.wgsl"), HasSubstr("data[1] is 2.5, expected 5.0"));
}

TEST_F(Expectations, NoCasesAndAMissingDriverAreErrors) {
  WriteTest("plain.wgsl", "");
  EXPECT_THAT(Expect(1, "refract test ."), HasSubstr("no cases"));
  EXPECT_THAT(Expect(2, "refract test absent"), HasSubstr("cannot read 'absent'"));
  WriteTest("right.wgsl", kRight);
  EXPECT_THAT(Expect(3, "VK_ICD_FILENAMES=absent.json refract test ."),
              AllOf(HasSubstr("the driver 'vulkan' is unavailable"), Not(HasSubstr("passed"))));
}

}  // namespace
}  // namespace refract
