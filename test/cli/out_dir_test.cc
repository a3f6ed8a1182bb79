#include "cli/command_fixture.h"

namespace refract {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using OutDir = CommandTest;

TEST_F(OutDir, GivesEachInputItsReflectionAndDepfile) {
  Write("a.wgsl", kScaleShader);
  Write("b.wesl", "@compute @workgroup_size(package::size::n) fn other() {}");
  Write("size.wesl", "const n = 2;");
  Expect(0, "refract compile a.wgsl b.wesl --out-dir out --reflect out --depfile deps");
  EXPECT_EQ(Expect(0, "ls out deps"),
            "deps:\na.spv.d\nb.spv.d\n\nout:\na.spv\na.spv.json\nb.spv\nb.spv.json\n");
  EXPECT_THAT(Read("out/b.spv.json"), AllOf(HasSubstr("\"other\""), Not(HasSubstr("\"scale\""))));
  EXPECT_THAT(Read("deps/b.spv.d"), AllOf(HasSubstr("out/b.spv:"), HasSubstr("size.wesl")));
  EXPECT_THAT(Expect(2, "refract compile a.wgsl --out-dir out --reflect a.json"),
              HasSubstr("with --out-dir, --reflect names a folder"));
}

TEST_F(OutDir, AnErrorWithNoPlaceNamesItsInput) {
  Write("a.wgsl", kScaleShader);
  Write("empty.wgsl", "");
  EXPECT_THAT(Expect(1, "refract compile a.wgsl empty.wgsl --out-dir out --diagnostics d.json"),
              testing::StartsWith("empty.wgsl: error: the source has no entry point"));
  EXPECT_THAT(Read("d.json"), HasSubstr("\"file\": \"empty.wgsl\""));
}

}  // namespace
}  // namespace refract
