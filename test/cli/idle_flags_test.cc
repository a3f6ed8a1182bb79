// A flag that can have no effect gets a warning, and one that serves any input does not.

#include <string>
#include <utility>

#include "cli/command_fixture.h"

namespace refract {
namespace {

using ::testing::HasSubstr;

class IdleFlags : public CommandTest {
 protected:
  IdleFlags() {
    Write("a.wgsl", kScaleShader);
    Write("b.wgsl",
          "@group(2) @binding(2) var<uniform> depth: f32;\n"
          "@fragment fn f() -> @builtin(frag_depth) f32 { return depth; }");
    Write("k.cl", "kernel void k(global int* x) {}");
  }
};

TEST_F(IdleFlags, GetAWarning) {
  const std::pair<std::string, std::string> cases[] = {
      {"compile a.wgsl -o a.spv --bind 2:2=0", "--bind 2:2"},
      {"compile a.wgsl -o a.cl --bind 0:1=0", "--bind"},
      {"compile k.cl -o a.spv --bind 0:0=1", "--bind"},
      {"compile a.wgsl -o a.spv --external-texture 0:1=3:0,3:1", "--external-texture 0:1"},
      {"compile a.wgsl -o a.spv --depth-range 3:0", "--depth-range"},
      {"compile a.wgsl -o a.spv --msl-version 3.0", "--msl-version"},
      {"compile a.wgsl -o a.spv --metal-platform ios", "--metal-platform"},
      {"compile k.cl -o a.metal --msl-argument-buffers", "--msl-argument-buffers"},
      {"compile a.wgsl -o a.metal --env vulkan1.3", "--env"},
      {"compile a.wgsl -o a.spv --pointers addresses", "--pointers"},
      {"compile k.cl -o a.spv --no-bounds-checks", "--no-bounds-checks"},
      {"check a.wgsl -DN=4", "-D"},
      {"check a.wgsl -cl-fast-relaxed-math", "-cl-fast-relaxed-math"},
      {"run a.wgsl --arg data=1 --msl-version 3.0", "--msl-version"},
  };
  for (const auto& [words, flag] : cases) {
    EXPECT_THAT(Expect(0, "refract " + words), HasSubstr("warning: '" + flag + "' has no effect"));
  }
  Expect(0, "refract check a.wgsl -I include --diagnostics d.json");
  EXPECT_THAT(Read("d.json"), HasSubstr("'-I' has no effect"));
}

TEST_F(IdleFlags, AreNotThoseThatSomeInputUses) {
  for (const std::string words :
       {"a.wgsl b.wgsl k.cl --out-dir out --bind 0:1=3 --bind 2:2=4 -DN=4 --depth-range 3:0",
        "a.wgsl -o a.spv --bind 1:0=5", "b.wgsl -o a.spv --depth-range 3:0 --bind 3:0=1",
        "a.wgsl -o a.spv --bind 2:2=0 -w"}) {
    EXPECT_EQ(Expect(0, "refract compile " + words), "") << words;
  }
}

TEST_F(IdleFlags, InATestAreLocated) {
  Write("a.wgsl", std::string("//@ golden msl\n//@ options --bind 2:2=0") + kScaleShader);
  EXPECT_THAT(Expect(0, "refract test a.wgsl --update"),
              HasSubstr("a.wgsl:2:1: warning: '--bind 2:2' has no effect"));
}

TEST_F(IdleFlags, AnOffsetForWgslIsAnError) {
  EXPECT_THAT(Expect(2, "refract run a.wgsl --arg data=1 --offset 1"),
              HasSubstr("WGSL has no global offset"));
}

}  // namespace
}  // namespace refract
