// Each line of a file in verdicts/ is a program. A refused one goes on with " => ", the text that
// its error underlines, " => " and part of the message. A line that starts with "+ " is put before
// each program that follows it, and one that starts with "//" is a comment.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fstream>
#include <string>

#include "compile.h"
#include "platform/files.h"

namespace refract::wgsl {
namespace {

constexpr std::string_view kArrow = " => ";

void CheckLine(const std::string& prefix, const std::string& line) {
  SCOPED_TRACE(line);
  const size_t first = line.find(kArrow);
  const Compiled compiled = Compile(prefix + line.substr(0, first));
  if (first == std::string::npos) {
    for (const Diagnostic& diagnostic : compiled.diagnostics) ADD_FAILURE() << Format(diagnostic);
    return;
  }
  const std::string expected = line.substr(first + kArrow.size());
  const size_t second = expected.find(kArrow);
  ASSERT_EQ(compiled.ir, "");
  const Diagnostic& error = compiled.diagnostics.at(0);
  EXPECT_EQ(error.source_line.substr(error.column - 1, error.length), expected.substr(0, second));
  EXPECT_THAT(error.message, testing::HasSubstr(expected.substr(second + kArrow.size())));
}

class Verdicts : public testing::TestWithParam<std::string> {};

TEST_P(Verdicts, AreAsWritten) {
  std::ifstream file(GetParam());
  ASSERT_TRUE(file);
  std::string prefix;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("+ ")) {
      prefix = line.substr(2) + '\n';
    } else if (!line.empty() && !line.starts_with("//")) {
      CheckLine(prefix, line);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Wgsl, Verdicts, testing::ValuesIn(platform::ListFiles("verdicts")),
                         [](const auto& test) { return platform::StemOf(test.param); });

}  // namespace
}  // namespace refract::wgsl
