// Fuzzes the linking of WESL, and the compilation of the result to every target. One input holds a
// whole tree of files. The first is the source:
//
//   === main.wesl
//   @if(FOG) import package::fog::apply;
//   === fog.wesl
//   fn apply() {}
//   === -DFOG=true
#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "support/compile.h"
#include "support/fuzzer.h"

namespace refract::fuzz {
namespace {

constexpr std::string_view kHeading = "=== ";
constexpr std::string_view kDefinition = "-D";

// Removes and returns the text before the separator, which goes too.
std::string TakeUntil(std::string_view& text, std::string_view separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(taken.size() + separator.size(), text.size()));
  return std::string(taken);
}

}  // namespace

void TestInput(std::string_view input) {
  std::map<std::string, std::string> files;
  std::string source = "main.wesl";
  Options options;
  TakeUntil(input, kHeading);
  while (!input.empty()) {
    const std::string heading = TakeUntil(input, "\n");
    std::string text = TakeUntil(input, kHeading);
    if (heading.starts_with(kDefinition)) {
      std::string_view value = std::string_view(heading).substr(kDefinition.size());
      std::string name = TakeUntil(value, "=");
      options.wesl.definitions.push_back({std::move(name), std::string(value)});
    } else {
      if (files.empty()) source = heading;
      files.emplace(heading, std::move(text));
    }
  }
  const std::string text = files[source];
  options.wesl.require_conditions = text.size() % 19 == 0;
  options.read_file = [&](const std::string& path) {
    const auto found = files.find(path);
    return found == files.end() ? std::nullopt : std::optional(found->second);
  };
  CompileForEveryTarget({Language::kWesl, source, text}, std::move(options));
}

}  // namespace refract::fuzz
