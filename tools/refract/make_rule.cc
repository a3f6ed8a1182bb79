#include "tools/refract/make_rule.h"

#include <string_view>

#include "base/concat.h"
#include "host/errors.h"

namespace refract::tool {
namespace {

constexpr std::string_view kTakeABackslash = " \t#:|";

std::string Escape(std::string_view path) {
  if (path.find_first_of("\r\n;") != std::string_view::npos || path.ends_with('\\')) {
    throw host::UsageError(
        Concat("a depfile cannot name '", path,
               "', which has a line break or a semicolon, or ends in a backslash"));
  }
  std::string escaped;
  size_t backslashes = 0;  // Backslashes need doubling only before an escaped character.
  for (const char c : path) {
    if (kTakeABackslash.find(c) != std::string_view::npos) escaped.append(backslashes + 1, '\\');
    if (c == '$') escaped += '$';
    escaped += c;
    backslashes = c == '\\' ? backslashes + 1 : 0;
  }
  return escaped;
}

}  // namespace

std::string MakeRule(const std::string& target, const std::vector<std::string>& sources,
                     const std::vector<std::string>& headers) {
  std::string rule = Escape(target) + ':';
  for (const auto* paths : {&sources, &headers}) {
    for (const std::string& path : *paths) {
      if (path != "-") Append(rule, " \\\n  ", Escape(path));
    }
  }
  return rule + '\n';
}

std::string MakeRuleWarning(const std::string& target, const std::string& first_source) {
  const bool in_target = target.find_first_of("=%") != std::string::npos;
  if (!in_target && first_source.find('=') == std::string::npos) return "";
  return Concat("refract: warning: Ninja and CMake can read this depfile, but Make will take '",
                in_target ? target : first_source, "' for an assignment or a pattern\n");
}

}  // namespace refract::tool
