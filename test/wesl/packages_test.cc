#include "frontend/wesl/glob.h"
#include "frontend/wesl/paths.h"
#include "wesl/tree.h"

namespace refract {
namespace {

using testing::StartsWith;

class Packages : public Tree {
 protected:
  Packages() { root = "game/shaders/post/main.wesl"; }
  void Manifest(const std::string& folder, const std::string& settings = "") {
    files[folder + "/wesl.toml"] = "edition = '2026_pre'\n" + settings;
  }
};

TEST_F(Packages, WithoutAManifestTheRootIsTheSourcesFolder) {
  files = {{"game/shaders/a.wesl", "const x = 1;"}, {"game/shaders/post/a.wesl", "const x = 2;"}};
  EXPECT_EQ(Messages("const_assert package::a::x == 2;"), "");
  Manifest("game");
  EXPECT_EQ(Messages("const_assert package::a::x == 1 && super::a::x == 2;"), "");
  Manifest("game", "root = './shaders/post/'");
  EXPECT_EQ(Messages("const_assert package::a::x == 2;"), "");
}

TEST_F(Packages, ASourceInsideAGivenPackageBelongsToIt) {
  files["game/shaders/a.wesl"] = "private const x = 1; const y = 2;";
  options.wesl.packages = {{"engine", "game/shaders"}};
  EXPECT_EQ(Messages("const_assert package::a::y == 2 && engine::a::y == 2;"), "");
}

TEST_F(Packages, TwoWaysToAPackageShareItsDeclarations) {
  Manifest("game", "[dependencies]\nmaths = { path = '../m' }\nfx = { path = '../fx' }");
  Manifest("fx", "[dependencies]\nm = { path = '../fx/../m' }");
  Manifest("m", "root = '.'");
  files["m/package.wesl"] = "public struct S { x: u32 }";
  files["fx/shaders/package.wesl"] = "public const s = m::S(7);";
  EXPECT_EQ(Messages("const s: maths::S = fx::s; const_assert s.x == 7;"), "");
  EXPECT_EQ(Messages("const s = m::S();"),
            root +
                ":1:11: error: cannot import from 'm': the package 'm' is unknown: "
                "'game/wesl.toml' does not list it");
  options.wesl.packages = {{"fx", "other"}};
  files["other/package.wesl"] = "public const s = 8;";
  EXPECT_EQ(Messages("const_assert fx::s == 8;"), "");
}

TEST_F(Packages, AreFoundInNodeModules) {
  Manifest("node_modules/@me/fine-noise");
  files["node_modules/@me/fine-noise/shaders/package.wesl"] = "public const x = 1;";
  Manifest("game", "[dependencies]\nnoise = { package = '@me/fine-noise' }");
  EXPECT_EQ(Messages("const_assert noise::x == 1;"), "");
  Manifest("game", "dependencies = 'auto'");
  EXPECT_EQ(Messages("const_assert me__fine_noise::x == 1;"), "");
  Manifest("game", "package-manager = 'cargo'\n[dependencies]\nnoise = {}");
  EXPECT_EQ(
      Messages("const y = noise::x;"),
      "game/wesl.toml:4:9: error: the package 'noise' is unknown: only Cargo knows its folder\n" +
          root + ":1:11: note: 'noise' is needed here");
}

TEST_F(Packages, HoldOnlyWhatTheyInclude) {
  files["game/shaders/test/a.wesl"] = "const x = 1;";
  const std::string source = "const y = package::test::a::x;";
  const std::string start = root + ":1:11: error: cannot import from 'package::test::a': ";
  for (const std::string setting : {"exclude = ['**/test']", "include = ['shaders/*.wesl']"}) {
    Manifest("game", setting);
    EXPECT_EQ(Messages(source),
              start + "'game/wesl.toml' leaves 'game/shaders/test/a.wesl' out of its package");
  }
  Manifest("game", "include = ['shaders/**/?.wesl']");
  EXPECT_EQ(Messages(source), "");
  Manifest("game/shaders/test");
  EXPECT_EQ(Messages(source), start +
                                  "'game/shaders/test/a.wesl' is in the package of "
                                  "'game/shaders/test/wesl.toml'");
}

TEST_F(Packages, AWrongManifestIsLocated) {
  const std::string edition = "edition = '2026_pre'\n";
  const std::pair<std::string, std::string> cases[] = {
      {"root = 'a'", "1:1: error: wesl.toml must name its edition"},
      {"edition = '1999'", "1:11: error: unknown edition '1999'"},
      {edition + "root = ", "2:8: error: this is not valid TOML"},
      {edition + "root = 3", "2:8: error: expected a string"},
      {edition + "root = '/usr'", "2:8: error: this path must be relative"},
      {edition + "exclude = ['é', 1]", "2:18: error: expected a string"},
      {edition + "[dependencies]\na = '1.0'", "3:5: error: expected a table"},
      {edition + "# " + std::string(1001, '.'), "1:1: error: this file has more full stops"},
  };
  for (const auto& [text, message] : cases) {
    files["game/wesl.toml"] = text;
    EXPECT_THAT(Messages(""), StartsWith("game/wesl.toml:" + message));
  }
}

TEST(Globs, MatchNamesAndFolders) {
  EXPECT_TRUE(wesl::MatchesGlob("./a/**/*.wesl", "a/b.wesl"));
  EXPECT_TRUE(wesl::MatchesGlob("a/**/x*y*.wesl", "a/b/c/xayby.wesl"));
  EXPECT_TRUE(wesl::MatchesGlob("caf?.wesl", "café.wesl"));
  EXPECT_TRUE(wesl::MatchesGlob("a", "a/b/c.wgsl"));
  EXPECT_FALSE(wesl::MatchesGlob("a", "ab/c.wgsl"));
  EXPECT_FALSE(wesl::MatchesGlob("a/*", "a/b/c.wgsl"));
}

TEST(Paths, AreWorkedOutFromTheirSpelling) {
  EXPECT_EQ(wesl::JoinPaths("./a//b/", "../c/."), "a/b/../c");
  EXPECT_EQ(wesl::JoinPaths("a", "/b"), "/b");
  EXPECT_EQ(wesl::NormalizePath("a/../../../b/c/.."), "../../b");
  EXPECT_EQ(wesl::NormalizePath("/a/../.."), "/");
  EXPECT_EQ(wesl::LexicalParent("/a"), "/");
  EXPECT_EQ(wesl::LexicalParent("a"), "");
  EXPECT_EQ(wesl::LexicalParent(".."), std::nullopt);
  EXPECT_EQ(wesl::LexicalDescent("a", "a/b/c"), (std::vector<std::string>{"b", "c"}));
  EXPECT_EQ(wesl::LexicalDescent("", "../a"), std::nullopt);
  EXPECT_EQ(wesl::LexicalDescent("", "/a"), std::nullopt);
}

}  // namespace
}  // namespace refract
