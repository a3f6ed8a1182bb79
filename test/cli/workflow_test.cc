// Choosing what to test or check, and going from a test to a single run.

#include <string>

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

}  // namespace
}  // namespace refract
