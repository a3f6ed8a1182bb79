// The command, with paths that a code page cannot spell.
#include <gmock/gmock.h>

#include <algorithm>
#include <string>
#include <vector>

#include "platform/files.h"
#include "platform/path_syntax.h"
#include "support/programs.h"

namespace refract {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kShader =
    "@group(0) @binding(0) var<storage, read_write> out: u32;\r\n"
    "@compute @workgroup_size(1) fn fill() { out = 4321; }\r\n";

class Command : public testing::Test {
 protected:
  // Spells the path with this system's own separator.
  std::string PathOf(const std::string& name) const {
    std::string path = folder_.PathOf("café 日本/" + name);
    std::ranges::replace(path, '/', platform::PathSeparators().back());
    return path;
  }

  std::string Write(const std::string& name, std::string_view text) const {
    platform::CreateFolders(platform::FolderOf(PathOf(name)));
    platform::ReplaceFile(PathOf(name), text);
    return PathOf(name);
  }

  // Checks the exit status, and returns all that the command printed.
  static std::string Expect(int status, std::vector<std::string> words) {
    words.insert(words.begin(), REFRACT_COMMAND);
    const platform::ProcessResult result = RunBuiltProgram(words, /*limit_in_seconds=*/120);
    EXPECT_EQ(result.DescribeEnding(), "exited with status " + std::to_string(status))
        << result.output << result.errors;
    return result.output + result.errors;
  }

 private:
  platform::TemporaryFolder folder_;
};

TEST_F(Command, WritesTheSameBytesToAFileAndToAPipe) {
  const std::string source = Write("żółw.wgsl", kShader);
  Expect(0, {"compile", source, "-o", PathOf("naïve.metal")});
  const std::string text = platform::ReadFile(PathOf("naïve.metal"));
  EXPECT_THAT(text, HasSubstr("4321"));
  EXPECT_THAT(text, Not(HasSubstr("\r")));
  EXPECT_EQ(Expect(0, {"compile", source, "--to", "msl"}), text);
}

TEST_F(Command, NamesTheFileInAMessage) {
  const std::string source = Write("żółw.wgsl", "const a = b;");
  EXPECT_THAT(Expect(1, {"check", source}), HasSubstr(source + ":1:11: error"));
}

TEST_F(Command, KnowsTheInputByAnotherName) {
  const std::string source = Write("żółw.txt", kShader);
  EXPECT_THAT(Expect(2, {"compile", source, "--from", "wgsl", "--to", "msl", "-o",
                         PathOf("../café 日本/żółw.txt")}),
              HasSubstr("would replace the input"));
  EXPECT_EQ(platform::ReadFile(source), kShader);
}

TEST_F(Command, FindsTheModulesOfAPackageAboveTheSource) {
  Write("wesl.toml", "edition = \"2026_pre\"\nroot = \"shaders\"\n");
  Write("shaders/numbers.wesl", "const answer = 42;");
  const std::string source = Write("shaders/deep/main.wesl",
                                   "import package::numbers::answer; const_assert answer == 42;");
  Expect(0, {"check", source});
}

TEST_F(Command, UpdatesAndComparesAGolden) {
  if (Emulator()) GTEST_SKIP() << "the command starts itself for each case";
  const std::string source = Write("żółw.wgsl", "//@ golden msl\n" + std::string(kShader));
  Expect(0, {"test", source, "--update"});
  Expect(0, {"test", platform::FolderOf(source)});
  const std::string golden = source + ".golden.metal";
  platform::ReplaceFile(golden, platform::ReadFile(golden) + "stray\n");
  EXPECT_THAT(Expect(1, {"test", source}), HasSubstr("\n-stray\n"));
}

}  // namespace
}  // namespace refract
