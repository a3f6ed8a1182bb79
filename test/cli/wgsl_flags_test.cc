// The flags that only WGSL has a use for.
#include <array>
#include <string>
#include <utility>

#include "cli/command_fixture.h"

namespace refract {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

using WgslFlags = CommandTest;

TEST_F(WgslFlags, EachSafetySwitchDropsItsOwnGuardAndNoOther) {
  Write("a.wgsl", R"(
    var<workgroup> cells: array<u32, 8>;
    @compute @workgroup_size(4) fn f(@builtin(local_invocation_index) i: u32) {
      while cells[0] != 9 { cells[cells[1]] = i >> cells[2]; }
    })");
  constexpr auto kGuards =
      std::to_array<std::pair<const char*, const char*>>({{"--no-bounds-checks", "min("},
                                                          {"--no-workgroup-zeroing", "barrier"},
                                                          {"--no-loop-bounds", "loop_bound"},
                                                          {"--no-arithmetic-guards", "& 31u"}});
  for (const auto& [flag, dropped] : kGuards) {
    const std::string code = Expect(0, std::string("refract compile a.wgsl --to msl ") + flag);
    for (const auto& [other, guard] : kGuards) {
      EXPECT_EQ(code.find(guard) == std::string::npos, guard == dropped) << flag << ", " << other;
    }
  }
}

TEST_F(WgslFlags, WarningsCanBeHiddenOrMadeErrors) {
  Write("a.wgsl", R"(diagnostic(warning, derivative_uniformity);
    @fragment fn f(@location(0) x: f32) { if x > 0 { _ = dpdx(x); } })");
  EXPECT_THAT(Expect(0, "refract check a.wgsl"), AllOf(HasSubstr("warning:"), HasSubstr("note:")));
  EXPECT_THAT(Expect(0, "refract check a.wgsl -w"), IsEmpty());
  EXPECT_THAT(Expect(0, "refract check a.wgsl -w -Werror"), IsEmpty());
  EXPECT_THAT(Expect(1, "refract compile a.wgsl -o a.spv -Werror"),
              AllOf(HasSubstr("error: 'dpdx'"), Not(HasSubstr("warning:"))));
  EXPECT_FALSE(Exists("a.spv"));
}

TEST_F(WgslFlags, ReflectionSaysWhatDepthIsClampedTo) {
  Write("a.wgsl", R"(@fragment fn deep() -> @builtin(frag_depth) f32 { return 2; }
                     @fragment fn plain() {})");
  for (const std::string output : {"a.spv", "a.metal"}) {
    const std::string compile = "refract compile a.wgsl --reflect - -o " + output;
    EXPECT_THAT(Expect(0, compile), HasSubstr(R"("depth_clamp": "zero_to_one")"));
    EXPECT_THAT(Expect(0, compile + " --depth-range 0:0"),
                HasSubstr(R"("depth_clamp": "depth_range")"));
    EXPECT_THAT(Expect(0, compile + " --entry plain"), Not(HasSubstr("depth_clamp")));
  }
}

TEST_F(WgslFlags, BindingsMustBeWellFormed) {
  Write("a.wgsl", kScaleShader);
  EXPECT_THAT(Expect(0, "refract compile a.wgsl --to msl --bind 0:1=9"), HasSubstr("buffer(9)"));
  for (const std::string flag : {"--bind 0:1", "--bind 1=2", "--bind 0:1=-1", "--bind 0:1=1:2:3",
                                 "--external-texture 0:0=0:1", "--depth-range 3"}) {
    EXPECT_THAT(Expect(2, "refract compile a.wgsl -o a.spv " + flag),
                HasSubstr(flag.substr(0, flag.find(' '))));
  }
}

}  // namespace
}  // namespace refract
