// The flags for porting OpenCL C to Metal. test/metal/porting executes them.
#include <string>

#include "cli/command_fixture.h"

namespace refract {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class PortingFlags : public CommandTest {
 protected:
  PortingFlags() { Write("a.cl", "kernel void k(global double* x) { x[get_global_id(0)] *= 2; }"); }
};

TEST_F(PortingFlags, TheRefusalOfDoubleNamesMetalAndTheFlag) {
  const auto names_both =
      AllOf(HasSubstr("Metal has no 'double'"), HasSubstr("pass --demote-doubles"));
  EXPECT_THAT(Expect(1, "refract compile a.cl -o a.metal"), names_both);
  EXPECT_THAT(Shell("refract run a.cl --driver metal-cpu --arg x=1").errors, names_both);
  EXPECT_THAT(Expect(1, "refract compile a.cl -o a.wgsl"),
              AllOf(HasSubstr("WGSL has no 'double'"), HasSubstr("pass --demote-doubles")));
  EXPECT_THAT(Expect(1, "refract compile a.cl -o a.spv --features -fp64"), Not(HasSubstr("Metal")));
}

TEST_F(PortingFlags, DemoteTheDoublesOfAnObject) {
  Expect(0, "refract compile a.cl -o a.ro");
  EXPECT_EQ(Expect(0, "refract compile a.ro -o a.metal --validate --msl-demote-doubles"), "");
}

TEST_F(PortingFlags, AKernelWithoutAGlobalOffsetRefusesOne) {
  const std::string flags = " --msl-demote-doubles --msl-zero-global-offset";
  const std::string launch = " --driver metal-cpu --offset 1 --arg x=1,2";
  EXPECT_THAT(Expect(2, "refract run a.cl" + flags + launch), HasSubstr("global offset of zero"));
  Expect(0, "refract compile a.cl -o a.metal --reflect a.json" + flags);
  EXPECT_THAT(Expect(2, "refract run a.metal" + launch), HasSubstr("takes no global offset"));
}

TEST_F(PortingFlags, AreIdleForOtherTargets) {
  for (const std::string flag :
       {"--demote-doubles", "--msl-precise-functions", "--msl-zero-global-offset"}) {
    EXPECT_THAT(Expect(0, "refract compile a.cl -o a.spv " + flag),
                HasSubstr(flag + "' has no effect"));
  }
}

}  // namespace
}  // namespace refract
