#include "tools/refract/make_rule.h"

#include <string_view>

#include "base/concat.h"
#include "host/errors.h"

namespace refract::tool {
namespace {

std::string Escape(std::string_view path) {
  if (path.find_first_of("\r\n") != std::string_view::npos || path.ends_with('\\')) {
    throw host::UsageError(Concat("a depfile cannot name '", path,
                                  "', which has a line break or ends in a backslash"));
  }
  std::string escaped;
  size_t backslashes = 0;  // They stand for themselves, unless an escaped character follows.
  for (const char c : path) {
    if (c == ' ' || c == '\t' || c == '#' || c == ':') escaped.append(backslashes + 1, '\\');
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

}  // namespace refract::tool
