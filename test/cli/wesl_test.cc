#include "cli/command_fixture.h"

namespace refract {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Wesl : public CommandTest {
 protected:
  Wesl() {
    Write("mon jeu/wesl.toml",
          "\xEF\xBB\xBF"
          "edition = '2026_pre'\r\nroot = 'données'\r\n");
    Write("mon jeu/données/côté.wesl",
          "\xEF\xBB\xBF"
          "const three = 3u;\r\n");
    Write("lib/package.wesl", "public const ten = 10u;");
    Write("mon jeu/données/post/main.wesl", R"(import package::côté::three;
@group(0) @binding(0) var<storage, read_write> data: u32;
@compute @workgroup_size(1) fn main() {
  data = three * constants::N;
  @if(MORE) data += lib::ten;
})");
  }
};

TEST_F(Wesl, FlagsChooseTheVariant) {
  const std::string run = "refract run mon*/*/post/main.wesl --arg data=0 --print data -DN=2 ";
  EXPECT_EQ(Expect(0, run + "-DMORE --package lib=lib"), "data = 16\n");
  EXPECT_EQ(Expect(0, run + "-DMORE -UMORE -DN=5"), "data = 15\n");
}

TEST_F(Wesl, TheManifestIsFoundFromAnyFolder) {
  Expect(0, "cd mon*/*/post && refract check main.wesl -DN=1");
  Expect(0, "cd mon*/*/post && refract check - --from wesl -DN=1 < main.wesl");
  Expect(0, "refract check \"$PWD\"/mon*/*/post/main.wesl -DN=1");
}

TEST_F(Wesl, ErrorsNameTheFlagThatMendsThem) {
  EXPECT_THAT(Expect(1, "refract check mon*/*/post/main.wesl -DMORE"),
              AllOf(HasSubstr("note: give it one with -D N=VALUE"),
                    HasSubstr("note: say where it is with --package lib=FOLDER")));
  EXPECT_THAT(Expect(1, "refract check mon*/*/post/main.wesl -DN --require-conditions"),
              HasSubstr("note: give it one with -D MORE=VALUE"));
  EXPECT_THAT(Expect(2, "refract check a.wesl --package lib"), HasSubstr("NAME=FOLDER"));
}

TEST_F(Wesl, TheDepfileListsWhatWasRead) {
  Expect(0,
         "cd mon* && refract compile */post/main.wesl -DN=1 -DMORE --package lib=../lib -o a.spv "
         "--depfile ../a.d");
  EXPECT_EQ(Read("a.d"),
            "a.spv: \\\n  données/post/main.wesl \\\n  wesl.toml \\\n"
            "  données/côté.wesl \\\n  ../lib/package.wesl\n");
}

TEST_F(Wesl, NoOutputReplacesAModuleOrAManifest) {
  const std::string compile = "cd mon* && refract compile */post/main.wesl ";
  for (const std::string words :
       {"-DN=1 -o wesl.toml", "-DN=1 -o données/côté.wesl", "-o a.spv --diagnostics wesl.toml"}) {
    Expect(2, compile + words);
  }
  Expect(0, compile + "-DN=1 -o a.spv");
}

}  // namespace
}  // namespace refract
