#include "metal_standin/library.h"

#include <algorithm>
#include <cctype>
#include <set>
#include <vector>

#include "base/concat.h"

namespace refract::metal {
namespace {

// The lanes that a swizzle picks, or none if the word is not one.
std::vector<size_t> LanesOf(std::string_view word) {
  for (const std::string_view letters : {"xyzw", "rgba"}) {
    if (word.size() > letters.size() || word.find_first_not_of(letters) != word.npos) continue;
    std::vector<size_t> lanes;
    for (const char letter : word) lanes.push_back(letters.find(letter));
    return lanes;
  }
  return {};
}

// Declares a swizzle as a __declspec property, which like a swizzle has no address. A swizzle that
// repeats a lane gets no setter.
std::string DeclareSwizzle(std::string_view name, const std::vector<size_t>& lanes) {
  const std::string type = lanes.size() == 1 ? "T" : Concat("Vector<T, ", lanes.size(), '>');
  const std::string in_range =
      Concat("__attribute__((diagnose_if(N <= ", std::ranges::max(lanes),
             ", \"the vector has too few components for '.", name, "'\", \"error\")))");
  std::string reads;
  std::string writes;
  for (size_t i = 0; i < lanes.size(); ++i) {
    Append(reads, i == 0 ? "" : ", ", "__lanes[", lanes[i], ']');
    Append(writes, "__lanes[", lanes[i], "] = Lane(__value, ", i, "); ");
  }

  const bool writable = std::set(lanes.begin(), lanes.end()).size() == lanes.size();
  std::string text = Concat("constexpr ", type, " __get_", name, "() const ", in_range,
                            " { return ", type, '(', reads, "); } ");
  if (writable) {
    Append(text, "constexpr ", type, " __set_", name, '(', type, " __value) & ", in_range, " { ",
           writes, "return __value; } ");
  }
  return Concat(text, "__declspec(property(get = __get_", name,
                writable ? Concat(", put = __set_", name) : "", ")) T ", name, "; ");
}

bool IsName(std::string_view word) {
  return !word.empty() &&
         (word[0] == '_' || std::ispunct(static_cast<unsigned char>(word[0])) == 0);
}

bool StartsDeclaration(Words words, size_t position) {
  for (; position > 0 && IsName(words[position - 1]); --position) {
    if (words[position - 1] == "typedef" || words[position - 1] == "static") return false;
  }
  if (position == 0) return true;
  const std::string_view before = words[position - 1];
  return before.empty() || before == ";" || before == "{" || before == "}" || before == ")";
}

// The position of the bracket that closes the one at `open`, or the end.
size_t ClosingParenthesis(Words words, size_t open) {
  int depth = 0;
  for (size_t i = open; i < words.size(); ++i) {
    if (words[i] == "(") ++depth;
    if (words[i] == ")" && --depth == 0) return i;
  }
  return words.size();
}

}  // namespace

std::string SwizzleMembers(Words words) {
  std::set<std::string_view> declared;
  std::string members;
  for (size_t i = 1; i < words.size(); ++i) {
    if (words[i - 1] != "." && words[i - 1] != "->") continue;
    const std::vector<size_t> lanes = LanesOf(words[i]);
    if (!lanes.empty() && declared.insert(words[i]).second) {
      members += DeclareSwizzle(words[i], lanes);
    }
  }
  return members;
}

std::optional<std::string> RespellHalfLiteral(std::string_view word) {
  if (word.size() < 2 || (word.back() != 'h' && word.back() != 'H')) return std::nullopt;
  if (word[0] != '.' && (word[0] < '0' || word[0] > '9')) return std::nullopt;
  return Concat(word.substr(0, word.size() - 1), "f16");
}

bool DeclaresThreadgroupVariable(Words words, size_t position) {
  if (!StartsDeclaration(words, position)) return false;
  int template_depth = 0;
  for (size_t i = position + 1; i < words.size(); ++i) {
    const std::string_view word = words[i];
    if (word == "__attribute__" || word == "alignas" || word == "decltype") {
      i = ClosingParenthesis(words, i + 1);
    }
    if (word == "<") ++template_depth;
    if (word == ">" || word == ">>") template_depth -= static_cast<int>(word.size());
    if (template_depth > 0 || word.starts_with('>') || word == "::" || IsName(word)) continue;
    const bool named = i > position + 1;
    return named && (word == ";" || word == "[" || word == "," || word == "=");
  }
  return false;
}

}  // namespace refract::metal
