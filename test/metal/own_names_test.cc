// Whatever the text writers add to a program's functions, types, constants and parameters must have
// the prefix that the docs promise.
#include <gtest/gtest.h>

#include <regex>
#include <sstream>
#include <string>

#include "platform/files.h"
#include "refract/compiler.h"

namespace refract {
namespace {

// Whether the name is in the source, but for what a writer adds to avoid a clash.
bool IsFromSource(const std::string& name, const std::string& source) {
  static const std::regex added(R"(^my_|(_\d*)+$)");
  return source.find(std::regex_replace(name, added, "")) != std::string::npos;
}

// Returns how many of our own names the code declares.
int ExpectOwnNamesToHavePrefix(const std::string& code, const std::string& source) {
  // A function, a struct, a typedef of a struct or a constant, at the start of a line.
  static const std::regex declaration(
      R"(^static [^(]*?(\w+)\(|^(?:struct|union) (?:\S+\) )?(\w+)[ ;]|^\} (\w+);|^constant \S+ (\w+))");
  static const std::regex parameter(R"([\w*&>] (\w+)(?: \[\[\S+\]\])?(?:,|\) \{))");
  static const std::regex signature(R"(^(?:kernel|vertex|fragment|static) \S+ (?!rf_)\w+\()");
  int count = 0;
  const auto check = [&](const std::smatch& match) {
    for (size_t group = 1; group < match.size(); ++group) {
      const std::string name = match[group];
      if (name.starts_with("rf_")) ++count;
      EXPECT_TRUE(name.starts_with("rf_") || IsFromSource(name, source)) << name;
    }
  };
  bool in_signature = false;
  std::istringstream lines(code);
  for (std::string line; std::getline(lines, line);) {
    if (!in_signature && line.starts_with(' ')) continue;
    if (std::smatch match; std::regex_search(line, match, declaration)) check(match);
    if (!in_signature && !std::regex_search(line, signature)) continue;
    for (std::sregex_iterator at(line.begin(), line.end(), parameter), end; at != end; ++at)
      check(*at);
    in_signature = !line.ends_with('{');
  }
  return count;
}

TEST(OwnNames, HaveThePrefixInAllThatWeRun) {
  int count = 0;
  for (const std::string& path : platform::ListFiles("../run")) {
    const bool is_wgsl = path.ends_with(".wgsl");
    if (!is_wgsl && (!path.ends_with(".cl") || path.ends_with(".golden.cl"))) continue;
    const std::string source = platform::ReadFile(path);
    for (const Target target : {Target::kMsl, Target::kOpenCl}) {
      SCOPED_TRACE(path);
      Options options = {.target = target};
      if (!is_wgsl) options.opencl_options = {"-cl-std=CL3.0"};
      // A file that this target refuses gives no code.
      const Result result =
          Compile({is_wgsl ? Language::kWgsl : Language::kOpenCl, path, source}, options);
      count += ExpectOwnNamesToHavePrefix(result.code, source);
    }
  }
  EXPECT_GT(count, 1000);
}

}  // namespace
}  // namespace refract
