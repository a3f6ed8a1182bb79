#include "frontend/wesl/glob.h"

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "frontend/wesl/paths.h"

namespace refract::wesl {
namespace {

using Parts = std::vector<std::string_view>;

Parts CharactersOf(std::string_view name) {
  Parts characters;
  while (!name.empty()) {
    size_t length = 1;
    while (length < name.size() && (static_cast<unsigned char>(name[length]) & 0xC0) == 0x80)
      ++length;
    characters.push_back(name.substr(0, length));
    name.remove_prefix(length);
  }
  return characters;
}

// `star` stands for any run of parts. After a mismatch only the latest star needs to take one more
// part, so the time is at most quadratic.
bool Matches(const Parts& pattern, const Parts& text, std::string_view star,
             bool (*matches_one)(std::string_view, std::string_view)) {
  std::optional<std::pair<size_t, size_t>> retry;
  size_t in_pattern = 0;
  for (size_t in_text = 0; in_text < text.size();) {
    if (in_pattern < pattern.size() && pattern[in_pattern] == star) {
      retry = {++in_pattern, in_text};
    } else if (in_pattern < pattern.size() && matches_one(pattern[in_pattern], text[in_text])) {
      ++in_pattern;
      ++in_text;
    } else if (retry) {
      in_pattern = retry->first;
      in_text = ++retry->second;
    } else {
      return false;
    }
  }
  while (in_pattern < pattern.size() && pattern[in_pattern] == star) ++in_pattern;
  return in_pattern == pattern.size();
}

bool MatchesCharacter(std::string_view pattern, std::string_view character) {
  return pattern == "?" || pattern == character;
}

bool MatchesName(std::string_view pattern, std::string_view name) {
  return Matches(CharactersOf(pattern), CharactersOf(name), "*", MatchesCharacter);
}

}  // namespace

bool MatchesGlob(std::string_view pattern, std::string_view path) {
  Parts names = NamesOf(pattern);
  const bool is_folder =
      names.empty() || names.back().find_first_of(".*?") == std::string_view::npos;
  if (is_folder) names.emplace_back("**");
  return Matches(names, NamesOf(path), "**", MatchesName);
}

}  // namespace refract::wesl
