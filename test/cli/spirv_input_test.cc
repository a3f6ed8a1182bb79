// What docs/spirv-input.md promises of the command.

#include "cli/command_fixture.h"

namespace refract {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class SpirvInput : public CommandTest {
 protected:
  void SetUp() override {
    Write("scale.wgsl", kScaleShader);
    Expect(0, "refract compile scale.wgsl -o 'my scale.spv'");
  }
};

TEST_F(SpirvInput, IsCheckedCompiledAndRun) {
  EXPECT_EQ(Expect(0, "refract check - --from spirv < 'my scale.spv'"), "");
  EXPECT_EQ(Expect(0, "refract compile 'my scale.spv' -o a.metal --bind 0:1=5 --no-loop-bounds"),
            "");
  EXPECT_THAT(Read("a.metal"), HasSubstr("data [[buffer(5)]]"));
  EXPECT_THAT(Expect(0, "refract run 'my scale.spv' --arg data=21 --print data"), HasSubstr("42"));
  EXPECT_THAT(Expect(1, "head -c 102 'my scale.spv' > cut.spv; refract check cut.spv"),
              HasSubstr("cut.spv:1:1: error: the module is cut short"));
}

TEST_F(SpirvInput, IsNotReplacedByAccident) {
  Expect(2, "refract compile 'my scale.spv' -o 'my scale.spv'");
  EXPECT_THAT(Expect(2, "cp 'my scale.spv' a.spv; refract compile -o *.spv"), HasSubstr("pattern"));
}

TEST_F(SpirvInput, IsTestedByTheDirectivesOfItsSource) {
  const std::string launch = "//@ run\n//@ arg data = 1\n//@ expect data = 2\n";
  Expect(0, "mkdir tests && cp 'my scale.spv' tests/scale.spv");
  Write("tests/right.comp", "//@ spirv scale.spv\n//@ golden msl\n" + launch);
  Write("tests/lost.hlsl", "//@ spirv lost.spv\n" + launch);
  Write("tests/other.frag", "// @ expect nothing = of this file\n");
  EXPECT_THAT(Expect(1, "refract test tests --update"),
              AllOf(HasSubstr("lost.hlsl:1:1: error: cannot read"),
                    HasSubstr("1 passed, 1 failed, 0 skipped, 1 updated")));
  EXPECT_THAT(Read("tests/right.comp.golden.metal"), HasSubstr("kernel void scale"));
}

}  // namespace
}  // namespace refract
