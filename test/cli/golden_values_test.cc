// Pictures and buffers as goldens, and the reports of their failures.

#include "cli/command_fixture.h"

namespace refract {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class GoldenValues : public CommandTest {
 protected:
  // Paints four pixels, whose green is 0, 1, 2 and 3 times `green`.
  void WritePainter(const std::string& expected) const {
    Write("a.wgsl",
          "//@ run workgroups=4\n//@ arg image = texture:4x1\n//@ expect image = " + expected + R"(
override green = 0.0;
@group(0) @binding(0) var image: texture_storage_2d<rgba8unorm, write>;
@compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
  textureStore(image, id.xy, vec4f(1, green * f32(id.x) / 255, 0, 1));
})");
  }
};

TEST_F(GoldenValues, APictureIsWrittenComparedAndRefreshed) {
  WritePainter("golden:@new/a.png within abs=1 outliers=25%");
  EXPECT_THAT(Expect(0, "refract test a.wgsl --update"), HasSubstr("(vulkan): new/a.png"));
  EXPECT_THAT(Expect(1, "refract test a.wgsl --override green=1"),
              AllOf(HasSubstr("2 of the 4 pixels of 'image' are wrong, and only 1 may be"),
                    HasSubstr("the largest error is 3, at image[0][3][1]")));
  EXPECT_TRUE(Exists("new/a.actual.png") && Exists("new/a.difference.png"));
  const std::string actual = Read("new/a.actual.png");

  EXPECT_THAT(Expect(0, "refract test a.wgsl --override green=0.66 --update"),
              Not(HasSubstr("updated")));
  EXPECT_FALSE(Exists("new/a.actual.png") || Exists("new/a.difference.png"));
  Expect(0, "refract test a.wgsl --override green=1 --update");
  EXPECT_EQ(Read("new/a.png"), actual);
}

TEST_F(GoldenValues, OnlyTheFirstLaunchRewritesASharedGolden) {
  const std::string expect = "\n//@ expect data = golden:@out.csv";
  Write("a.wgsl", "//@ run\n//@ arg data = 1, 5" + expect + kScaleShader);
  Write("b.wgsl", "//@ run\n//@ arg data = 3, 5" + expect + kScaleShader);
  Write("out.csv", "1, two");
  EXPECT_THAT(Expect(1, "refract test . --update"),
              AllOf(HasSubstr("updated ./a.wgsl"), HasSubstr("data[0] is 6.0, expected 2.0")));
  EXPECT_EQ(Read("out.csv"), "2.0\n5.0\n");
}

TEST_F(GoldenValues, UpdateReplacesNoInputOrSource) {
  Write("in.csv", "1");
  Write("a.wgsl", std::string("//@ run\n//@ arg data = @in.csv\n//@ expect data = golden:@in.csv") +
                      kScaleShader);
  EXPECT_THAT(Expect(2, "refract test a.wgsl --update"), HasSubstr("would replace the input"));
  WritePainter("golden:@a.wgsl");
  EXPECT_THAT(Expect(1, "refract test a.wgsl --update"), HasSubstr("'golden:' takes @FILE"));
}

TEST_F(GoldenValues, TheReportHoldsPicturesAndDiffsAndKeepsTextAsText) {
  WritePainter("golden:@a.png\n//@ golden msl");
  Expect(0, "mv a.wgsl '<b>&.wgsl' && refract test . --update --report out.html");
  Expect(1,
         "echo '</pre><script>' >> '<b>&.wgsl.golden.metal' && refract test . --override green=1 "
         "--report out.html");
  const std::string image = R"(" src="data:image/png;base64,iVBORw0KGgo)";
  EXPECT_THAT(Read("out.html"),
              AllOf(HasSubstr("<h2>./&lt;b&gt;&amp;.wgsl (vulkan)</h2>"),
                    HasSubstr("<del>-&lt;/pre&gt;&lt;script&gt;"), Not(HasSubstr("<script")),
                    HasSubstr("Expected" + image), HasSubstr("Actual" + image),
                    HasSubstr("Difference, scaled" + image), HasSubstr(R"(<a href="#case1">)"),
                    HasSubstr(R"(<section id="case1">)")));
}

TEST_F(GoldenValues, TheReportReplacesOnlyAnEarlierOne) {
  WritePainter("golden:@a.png");
  Write("index.html", "<!DOCTYPE html>\nMine");
  for (const std::string name : {"a.wgsl", "a.png", "b.cl", "a.wgsl.golden.ir", "index.html"}) {
    EXPECT_THAT(Expect(2, "refract test a.wgsl --report " + name), HasSubstr(name));
  }
}

}  // namespace
}  // namespace refract
