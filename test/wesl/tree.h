// A tree of WESL files in memory. The tests use const_assert to see which declaration a name means.
#pragma once

#include <gmock/gmock.h>

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/concat.h"
#include "refract/compiler.h"

namespace refract {

// "file:line:column: severity: message" for each diagnostic, with a line break between two.
inline std::string Summarize(const Result& result) {
  std::string text;
  for (Diagnostic diagnostic : result.diagnostics) {
    diagnostic.source_line.clear();
    text += Format(diagnostic);
  }
  if (!text.empty()) text.pop_back();
  return text;
}

template <typename Named>
std::vector<std::string> NamesOf(const std::vector<Named>& list) {
  std::vector<std::string> names;
  names.reserve(list.size());
  for (const Named& item : list) names.push_back(item.name);
  return names;
}

class Tree : public testing::Test {
 protected:
  Tree() {
    options.read_file = [this](const std::string& path) -> std::optional<std::string> {
      ++reads[path];
      const auto found = files.find(path);
      if (found == files.end()) return std::nullopt;
      return found->second;
    };
  }

  Result Build(std::string_view text) const {
    return Compile({Language::kWesl, root, text}, options);
  }
  std::string Messages(std::string_view text) const {
    return Summarize(Check({Language::kWesl, root, text}, options));
  }

  std::string root = "main.wesl";
  std::map<std::string, std::string> files;
  std::map<std::string, int> reads;
  Options options;
};

}  // namespace refract
