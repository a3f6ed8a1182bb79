// The flags that stand in for what Metal's render pipelines lack. test/run/stages executes them.
#include <string>
#include <utility>

#include "base/concat.h"
#include "cli/command_fixture.h"

namespace refract {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class RenderFlags : public CommandTest {
 protected:
  RenderFlags() {
    Write("a.wgsl", R"(@group(0) @binding(0) var<uniform> scale: f32;
@vertex fn v(@location(0) p: vec4f) -> @builtin(position) vec4f { return scale * p; }
@fragment fn f() {})");
  }

  std::string Reflect(const std::string& flags) const {
    return Expect(0, "refract compile a.wgsl --reflect - --validate " + flags);
  }
};

TEST_F(RenderFlags, OnlyMslNeedsTheFlagForAPointSize) {
  EXPECT_THAT(Reflect("-o a.spv"), HasSubstr(R"("writes_point_size": true)"));
  EXPECT_THAT(Reflect("-o a.metal"), Not(HasSubstr("writes_point_size")));
  EXPECT_THAT(Read("a.metal"), Not(HasSubstr("[[point_size]]")));
  EXPECT_THAT(Reflect("-o a.metal --point-size"), HasSubstr(R"("writes_point_size": true)"));
  EXPECT_THAT(Read("a.metal"), HasSubstr("[[point_size]]"));
}

TEST_F(RenderFlags, OnlyAFragmentStageReflectsTheSampleMask) {
  EXPECT_THAT(Reflect("-o a.metal --sample-mask 0x11"), HasSubstr(R"("sample_mask": 17)"));
  EXPECT_THAT(Reflect("-o a.metal --sample-mask 17 --entry v"), Not(HasSubstr("sample_mask")));
  EXPECT_THAT(Reflect("-o a.metal"), Not(HasSubstr("sample_mask")));
}

TEST_F(RenderFlags, PulledInputsAreReflectedAsBuffersThatTheStageUses) {
  EXPECT_THAT(
      Reflect("-o a.metal --vertex-buffer 2:0=4,5:uint8:0 --vertex-buffer 2:1=4,0:float32:0"),
      AllOf(HasSubstr("vertex_buffer.1"), HasSubstr("buffer_size"),
            Not(HasSubstr("vertex_buffer.0")), Not(HasSubstr(R"("location")"))));
}

TEST_F(RenderFlags, ALayoutMustKeepWebGpusRulesAndSuitTheShader) {
  const std::pair<std::string, std::string> cases[] = {
      {"1:0=16,0:float32x5:0", "'float32x5' is not one of WebGPU's vertex formats"},
      {"1:0=6,0:float32:0", "stride must be a multiple of 4, not 6"},
      {"1:0=16,0:unorm8x2:1", "an offset that is a multiple of 2, not 1"},
      {"1:0=16,0:float32x4:4", "ends at byte 20, past its buffer's stride of 16"},
      {"1:0=16,0:float32:0,0:float32:4", "two vertex attributes are for location 0"},
      {"1:0=16,1:float32:0",
       "a.wgsl:2:27: error: no vertex buffer has an attribute for location 0"},
      {"1:0=16,0:uint32:0", "uint32 does not hold the kind of number that 'p' needs"},
      {"0:0=16,0:float32:0", "'scale' and 'vertex_buffer.0'"},
  };
  for (const auto& [layout, message] : cases) {
    for (const std::string output : {"a.spv", "a.metal"}) {
      EXPECT_THAT(
          Shell(Concat("refract compile a.wgsl -o ", output, " --vertex-buffer ", layout)).errors,
          HasSubstr(message));
      EXPECT_FALSE(Exists(output)) << layout;
    }
  }
}

TEST_F(RenderFlags, MustBeWellFormed) {
  for (const std::string flag :
       {"--sample-mask 0x", "--sample-mask -1", "--sample-mask 0x100000000", "--vertex-buffer 0:1",
        "--vertex-buffer 0:1=4", "--vertex-buffer 0:1=4,instance", "--vertex-buffer 0:1=4,0:uint8",
        "--topology quads", "--state cull=both"}) {
    EXPECT_THAT(Expect(2, "refract run a.wgsl --draw v,f " + flag),
                HasSubstr(flag.substr(0, flag.find(' '))));
  }
}

TEST_F(RenderFlags, GetAWarningWithoutTheirStage) {
  Write("a.wgsl", kScaleShader);
  for (const std::string flag :
       {"--point-size", "--sample-mask 1", "--vertex-buffer 2:0=4,0:uint8:0"}) {
    EXPECT_THAT(Expect(0, "refract compile a.wgsl -o a.metal " + flag),
                HasSubstr(flag.substr(0, flag.find(' ')) + "' has no effect: no input has a "));
  }
}

}  // namespace
}  // namespace refract
