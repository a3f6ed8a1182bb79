#include "expect/slips.h"

#include <algorithm>
#include <array>
#include <string>

#include "base/ascii.h"
#include "base/concat.h"
#include "frontend/wgsl/suggestion.h"
#include "host/draw_call.h"
#include "host/errors.h"
#include "host/source_file.h"
#include "host/text.h"
#include "host/value_list.h"
#include "refract/options.h"
#include "runtime/drivers/drivers.h"

namespace refract::expect {
namespace {

using host::TakeWord;
using host::Trim;

// How a comment starts.
enum class Mark : uint8_t {
  kNone,  // "// expect"
  kTag,   // "// @expect", which also looks like a documentation tag.
  kNear,  // "// @ expect" or "//@Expect", which can hardly be anything but a directive.
};

// A comment, taken apart as if it were a directive.
struct Candidate {
  Mark mark;
  bool is_plain;  // A line comment, but not a documentation comment such as "///".
  bool is_exact;  // The first word equals the directive's name, ignoring case.
  std::string_view rest;
  const Surroundings& surroundings;

  bool SourceHas(std::string_view text) const {
    return surroundings.source.find(text) != std::string_view::npos;
  }
};

template <typename Parse>
bool Accepts(Parse parse, std::string_view text) {
  try {
    parse(text);
    return true;
  } catch (const host::UsageError&) {
    return false;
  }
}

template <typename Test>
bool AllWords(std::string_view text, const Test& test) {
  while (!text.empty()) {
    if (!test(TakeWord(text))) return false;
  }
  return true;
}

// Returns the VALUE of "NAME = VALUE". NAME may be empty, because a missing space may have joined
// it to the comment's first word, as in "expectout = 1".
std::string_view AssignedValue(std::string_view text) {
  const std::string_view name = Trim(host::TakeUntil(text, '='));
  const bool is_name = std::ranges::all_of(
      name, [](char c) { return IsWordCharacter(c) || !IsAscii(c) || c == ':' || c == '.'; });
  return is_name ? Trim(text) : "";
}

bool IsInput(std::string_view text) {
  text = text.substr(0, text.find(" within "));
  if (text.ends_with(',')) text.remove_suffix(1);
  const bool is_one_word = text.find(' ') == std::string_view::npos;
  return Accepts(host::ParseValueList, text) || text == "null" || text == "previous" ||
         text == "agreed" || (is_one_word && text.find_first_of("@:") != std::string_view::npos);
}

bool SuitsExpect(const Candidate& candidate) {
  const std::string_view value = AssignedValue(candidate.rest);
  if (candidate.mark == Mark::kNone) return IsInput(value);
  return !value.empty() || (candidate.mark == Mark::kNear && candidate.is_exact);
}

bool SuitsArg(const Candidate& candidate) {
  return (candidate.is_plain || candidate.mark == Mark::kNear) &&
         IsInput(AssignedValue(candidate.rest));
}

// Whether each word names a function in the source, or is a setting such as "global=4".
bool SuitsLaunch(const Candidate& candidate) {
  return AllWords(candidate.rest, [&](std::string_view word) {
    const std::string_view value = AssignedValue(word);
    if (!value.empty()) return IsDigit(value.front());
    return IsWordCharacter(word.front()) && (candidate.SourceHas(Concat(' ', word, '(')) ||
                                             candidate.SourceHas(Concat(' ', word, " (")));
  });
}

bool SuitsDraw(const Candidate& candidate) {
  return !candidate.rest.empty() && SuitsLaunch(candidate);
}

template <void (host::DrawCall::*kSet)(std::string_view)>
bool SuitsDrawState(const Candidate& candidate) {
  const auto parse = [](std::string_view text) { (host::DrawCall().*kSet)(text); };
  return candidate.surroundings.has_directives && Accepts(parse, candidate.rest);
}

bool SuitsGolden(const Candidate& candidate) {
  return !candidate.rest.empty() && AllWords(candidate.rest, [](std::string_view word) {
    return Accepts(host::ParseTarget, word);
  });
}

bool SuitsOptions(const Candidate& candidate) {
  return candidate.surroundings.has_directives && candidate.rest.starts_with('-');
}

bool SuitsVariant(const Candidate& candidate) {
  std::string_view rest = candidate.rest;
  TakeWord(rest);
  return candidate.surroundings.has_directives &&
         (rest.starts_with("-D") || rest.starts_with("--"));
}

bool SuitsRequires(const Candidate& candidate) {
  return candidate.surroundings.has_directives && !candidate.rest.empty() &&
         AllWords(candidate.rest,
                  [](std::string_view word) { return FindFeature(word).has_value(); });
}

bool SuitsSkip(const Candidate& candidate) {
  std::string_view rest = candidate.rest;
  return runtime::FindDriver(TakeWord(rest)) != nullptr;
}

// The remaining directives take any text, so only the comment's Mark distinguishes them from prose.

bool SuitsWarning(const Candidate& candidate) {
  return candidate.mark == Mark::kNear && !candidate.rest.empty();
}

bool SuitsNote(const Candidate& candidate) {
  return SuitsWarning(candidate) && candidate.is_exact && candidate.surroundings.has_directives;
}

// Unlike "@warning" and "@note", "@error" and "@prints" are not Doxygen tags.
bool SuitsErrorOrPrints(const Candidate& candidate) {
  if (candidate.mark == Mark::kNear) return !candidate.rest.empty();
  const bool is_documented = candidate.SourceHas("@param") || candidate.SourceHas("@brief") ||
                             candidate.SourceHas("@return");
  return candidate.is_plain && candidate.is_exact && !candidate.rest.empty() &&
         (candidate.surroundings.touches_directive || !is_documented);
}

struct Shape {
  std::string_view name;
  bool (*suits)(const Candidate&);
  bool needs_mark = true;
};

constexpr auto kShapes = std::to_array<Shape>({
    {"expect", SuitsExpect, /*needs_mark=*/false},
    {"golden", SuitsGolden, /*needs_mark=*/false},
    {"arg", SuitsArg},
    {"run", SuitsLaunch},
    {"draw", SuitsDraw},
    {"depth", SuitsDrawState<&host::DrawCall::SetDepth>},
    {"stencil", SuitsDrawState<&host::DrawCall::SetStencil>},
    {"blend", SuitsDrawState<&host::DrawCall::SetBlend>},
    {"options", SuitsOptions},
    {"variant", SuitsVariant},
    {"requires", SuitsRequires},
    {"skip", SuitsSkip},
    {"prints", SuitsErrorOrPrints},
    {"error", SuitsErrorOrPrints},
    {"warning", SuitsWarning},
    {"note", SuitsNote},
});

bool IsClose(std::string_view word, std::string_view name, Mark mark) {
  if (word == name) return true;
  if (mark == Mark::kNone) return false;
  constexpr size_t kShortestAbbreviation = 3;
  if (word.size() >= kShortestAbbreviation && name.starts_with(word)) return true;
  if (name == "expect" && word.starts_with(name)) return true;
  const size_t most_edits = mark == Mark::kNear && name.size() > 5 ? 2 : 1;
  return word.size() <= name.size() + most_edits && wgsl::EditDistance(word, name) <= most_edits;
}

// Replaces the full-width "@" and the unusual spaces that input methods and word processors insert.
std::string Plain(std::string_view text) {
  constexpr auto kSpaces = std::to_array<std::string_view>(
      {"\t", "\u00A0", "\u2002", "\u2003", "\u2009", "\u200B", "\u202F", "\u3000", "\uFEFF"});
  const auto skip = [&](std::string_view prefix) { return host::Consume(text, prefix); };
  std::string plain;
  while (!text.empty()) {
    if (skip("\uFF20")) {
      plain += '@';
    } else if (std::ranges::any_of(kSpaces, skip)) {
      plain += ' ';
    } else {
      plain += text.front();
      text.remove_prefix(1);
    }
  }
  return plain;
}

}  // namespace

std::string_view FindSlip(const Comment& comment, const Surroundings& surroundings) {
  const std::string text = Plain(comment.text.substr(0, comment.text.find(" //")));
  const auto first = std::ranges::find_if(text, IsLetter);
  const auto last = std::find_if_not(first, text.end(), IsLetter);
  const std::string_view opening(text.begin(), first);
  std::string word(first, last);
  for (char& c : word) {
    if (IsUpper(c)) c += 'a' - 'A';
  }

  // A second "//" disables a directive on purpose, and a directive in quotes is only being
  // mentioned.
  constexpr size_t kLongestOpening = 4;
  if (word.empty() || Trim(opening).size() > kLongestOpening ||
      opening.find("//") != std::string_view::npos ||
      opening.find_first_of("\"'`") != std::string_view::npos) {
    return {};
  }
  const bool is_tight = !comment.is_block && opening.starts_with('@');
  const Mark mark = opening.find('@') == std::string_view::npos ? Mark::kNone
                    : is_tight || !opening.ends_with('@')       ? Mark::kNear
                                                                : Mark::kTag;
  if (mark == Mark::kNone && (comment.is_block || !surroundings.touches_directive)) return {};

  std::string_view rest(last, text.end());
  host::Consume(rest, ":");
  const bool is_plain = !comment.is_block && opening.find_first_of("/!") == std::string_view::npos;
  for (const Shape& shape : kShapes) {
    if ((mark != Mark::kNone || !shape.needs_mark) && IsClose(word, shape.name, mark) &&
        shape.suits({mark, is_plain, word == shape.name, Trim(rest), surroundings})) {
      return shape.name;
    }
  }
  // Among directives, "//@check a=1" can only be an expectation, whatever its first word.
  const bool gives_values = IsInput(AssignedValue(Trim(rest)));
  return mark == Mark::kNear && surroundings.touches_directive && gives_values ? "expect" : "";
}

}  // namespace refract::expect
