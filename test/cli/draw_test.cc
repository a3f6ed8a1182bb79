// Draws that are wrong, and draws from the command line. test/run/draws has the ones that are
// right.

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "base/concat.h"
#include "cli/command_fixture.h"

namespace refract {
namespace {

using ::testing::HasSubstr;

constexpr const char* kVertex = R"(
@group(0) @binding(0) var<uniform> scale: f32;
struct Corner { @builtin(position) at: vec4f, @location(0) shade: f32 }
@vertex fn v(@location(0) p: vec2f) -> Corner { return Corner(vec4(p * scale, 0, 1), 1); })";

constexpr const char* kFragment = R"(
struct Both { scale: f32, tint: f32 }
@group(0) @binding(0) var<uniform> both: Both;
@group(0) @binding(0) var image: texture_2d<f32>;
@fragment fn f() -> @location(0) f32 { return 1; }
@fragment fn tinted() -> @location(0) f32 { return both.tint; }
@fragment fn whole() -> @location(0) u32 { return 1; }
@fragment fn deep() -> @builtin(frag_depth) f32 { return 1; }
@fragment fn mistyped(@location(0) shade: vec2f) -> @location(0) f32 { return shade.x; }
@fragment fn loads() -> @location(0) vec4f { return textureLoad(image, vec2(0), 0); })";

class Draws : public CommandTest {
 protected:
  Draws() {
    Write("my shaders/v.wgsl", kVertex);
    Write("f.wgsl", kFragment);
  }
};

using Mistake = std::pair<const char*, const char*>;

TEST_F(Draws, AMalformedDirectiveIsAnErrorAtItsLine) {
  const Mistake mistakes[] = {
      {"draw vertices=3", "'draw' takes a vertex"},
      {"draw f.wgsl f", "each stage of a draw needs its entry point"},
      {"draw gone.wgsl:v f", "cannot read"},
      {"draw v f cull=both", "expected none, front or back, found 'both'"},
      {"draw v f viewport=0,0,4", "expected X,Y,WIDTH,HEIGHT[,MIN_DEPTH,MAX_DEPTH]"},
      {"draw v f viewport=0,0,4,4,1,0", "a viewport's depths must be from 0 to 1"},
      {"draw v f scissor=0,0,0,4", "a scissor's width and height must be above 0"},
      {"depth test=less", "unknown key 'test'"},
      {"stencil reference=256", "256"},
      {"stencil front reference=1", "both faces have the same 'reference'"},
      {"blend color=one", "expected two factors"},
      {"blend color=one,zero,max", "'max' ignores the factors"},
      {"blend write=xy", "expected some of the letters rgba"},
      {"attributes b = 6, p", "a stride must be a multiple of 4"},
      {"attributes b = p:float3", "unknown vertex format 'float3'"},
      {"attributes b = 8, instance", "it needs an attribute"},
      {"keep frame:0 = old", "'keep' takes NEW = ARGUMENT"},
  };
  for (size_t at = 0; at < std::size(mistakes); ++at)
    Write(Concat("wrong/", at, ".wgsl"), Concat("//@ draw v f\n//@ ", mistakes[at].first));
  const std::string report = Expect(1, "refract test wrong");
  for (size_t at = 0; at < std::size(mistakes); ++at) {
    const auto [directive, message] = mistakes[at];
    const size_t start = report.find(Concat("wrong/", at, ".wgsl:2:1: error: "));
    ASSERT_NE(start, std::string::npos) << directive;
    EXPECT_THAT(report.substr(start, report.find('\n', start) - start), HasSubstr(message));
  }
}

TEST_F(Draws, WhatDoesNotSuitTheShadersOrTheFramesIsAnErrorAtTheDraw) {
  const Mistake mistakes[] = {
      {"f vertices=4", "'p' needs a value for each of the 4 vertices"},
      {"f\n//@ arg indices:uint16 = 0, 1, 3", "'p' needs a value for each of the 4 vertices that"},
      {"f vertices=3\n//@ arg indices:uint32 = 0, 1", "the draw needs 3 indices"},
      {"f base-vertex=-1\n//@ arg indices:uint16 = 0", "base-vertex takes indices:uint16[0] below"},
      {"f base-vertex=1", "base-vertex is added to indices"},
      {"f instances=4\n//@ attributes p = instance, p", "'p' needs a value for each of the 4 inst"},
      {"f\n//@ attributes p = q", "attributes 'p': 'v' has no input called 'q'; there are: p"},
      {"f\n//@ attributes p = p:uint8x2", "attributes 'p': the input 'p' holds f32, so it cannot"},
      {"f\n//@ attributes p = 4, p", "attributes 'p': its attributes take 8 bytes"},
      {"f\n//@ attributes p = p:float32:2", "attributes 'p': the offset of 'p' must be a multiple"},
      {"f\n//@ attributes p = p, 0:float32", "attributes 'p': the input '0' already has"},
      {"f scissor=1,0,1,1", "the scissor reaches outside the frames, which are 1x1"},
      {"f\n//@ depth write=false", "'depth' needs the argument frame:depth"},
      {"f\n//@ stencil pass=zero\n//@ arg frame:depth = texture:1x1", "'stencil' needs"},
      {"f topology=lines\n//@ depth bias=1\n//@ arg frame:depth = texture:1x1", "only triangles"},
      {"f\n//@ blend frame:1 write=r", "'blend' names frame:1, which the draw lacks"},
      {"f\n//@ blend color=src-alpha,one", "frame:0 blends by the shader's alpha"},
      {"f\n//@ blend color=src1,one", "frame:0 blends by src1"},
      {"whole\n//@ blend color=one,one", "frame:0 holds integers"},
      {"deep viewport=0,0,1,1,0,0.5", "'deep' writes frag_depth, so this viewport needs"},
      {"loads", "the vertex stage's 'scale' and the fragment stage's 'image' are both at 0:0"},
      {"mistyped", "it does not compile\nf.wgsl:9:"},
  };
  std::string text;
  std::vector<std::string> errors;
  for (const auto& [draw, message] : mistakes) {
    errors.push_back(Concat("a.wgsl:", std::ranges::count(text, '\n') + 1, ":1: error: ", message));
    Append(text, "//@ draw \"my shaders/v.wgsl:v\" f.wgsl:", draw,
           "\n//@ arg p = 0*6\n//@ arg scale = 1\n//@ arg frame:0 = texture:1x1\n");
  }
  Write("a.wgsl", text);
  const std::string report = Expect(1, "refract test a.wgsl");
  for (const std::string& error : errors) EXPECT_THAT(report, HasSubstr(error));
}

TEST_F(Draws, AWrongPictureIsDescribedByItsPixels) {
  Write("a.wgsl", R"(//@ draw "my shaders/v.wgsl:v" f.wgsl:tinted scissor=2,1,4,3
//@ arg p = -1, -1,  3, -1,  -1, 3
//@ arg scale = @values.csv
//@ arg frame:0 = texture:8x8:r16float
//@ expect frame:0 = golden:@a.png
)");
  Write("values.csv", "1, 0");
  Expect(0, "refract test a.wgsl --update");
  Write("values.csv", "1, 0.25");
  EXPECT_THAT(Expect(1, "refract test a.wgsl"),
              ::testing::AllOf(HasSubstr("frame:0[1][2] is 16384, expected 0"),
                               HasSubstr("they lie in rows 1 to 3 and columns 2 to 5"),
                               HasSubstr("count the PNG's steps, from 0 to 65535")));
  Write("values.csv", "1, nan");
  EXPECT_THAT(Expect(1, "refract test a.wgsl"), HasSubstr("has a NaN in 12 of its pixels"));
}

// The fragment stage's file declares more of the shared buffer than the vertex stage's does.
TEST_F(Draws, TheCommandLineAddsStateToAFilesDrawAndTimesIt) {
  Write("a.wgsl", R"(//@ draw "my shaders/v.wgsl:v" f.wgsl:tinted
//@ attributes mesh = p:snorm8x2
//@ arg mesh = -127, -127,  127, -127,  0, 127
//@ arg scale = 9, 5
//@ arg frame:0 = texture:2x1:r16float:fill:1
)");
  const std::string run = "refract run a.wgsl --print frame:0 ";
  EXPECT_EQ(Expect(0, run), "frame:0 = 5.0, 5.0\n");
  EXPECT_THAT(Expect(0, run + "--draw 'my shaders/v.wgsl:v,f.wgsl:tinted' --time "
                              "--state scissor=1,0,1,1 --state 'blend color=one,one'"),
              ::testing::StartsWith("frame:0 = 1.0, 6.0\ntime: "));
  EXPECT_THAT(Expect(2, run + "--save frame:0=f.wgsl"), HasSubstr("f.wgsl"));
}

}  // namespace
}  // namespace refract
