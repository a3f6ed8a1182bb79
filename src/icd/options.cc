#include "icd/options.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "icd/error.h"
#include "platform/process.h"

namespace refract::icd {
namespace {

constexpr std::string_view kSpaces = " \t\n\r\f\v";
constexpr std::string_view kEscapable = " \"'";

// These options only permit optimizations, so the linker accepts and ignores them.
constexpr auto kIgnoredLinkOptions = std::to_array<std::string_view>({
    "-cl-denorms-are-zero",
    "-cl-fast-relaxed-math",
    "-cl-finite-math-only",
    "-cl-kernel-arg-info",
    "-cl-mad-enable",
    "-cl-no-signed-zeroes",
    "-cl-no-signed-zeros",
    "-cl-no-subgroup-ifp",
    "-cl-unsafe-math-optimizations",
});

// Takes one word from the front of `text`.
std::string TakeWord(std::string_view& text, cl_int code) {
  std::string word;
  char quote = 0;
  size_t at = 0;
  for (; at < text.size() && (quote != 0 || kSpaces.find(text[at]) == kSpaces.npos); ++at) {
    const char c = text[at];
    if (c == '\\' && at + 1 < text.size() && kEscapable.find(text[at + 1]) != kEscapable.npos) {
      word += text[++at];
    } else if (quote != 0 ? c == quote : c == '"' || c == '\'') {
      quote = quote != 0 ? '\0' : c;
    } else {
      word += c;
    }
  }
  Require(quote == 0, code, "a quote in the options is not closed");
  text.remove_prefix(at);
  return word;
}

}  // namespace

std::vector<std::string> SplitOptions(std::string_view text, cl_int code) {
  std::vector<std::string> words;
  for (size_t start = 0; (start = text.find_first_not_of(kSpaces)) != text.npos;) {
    text.remove_prefix(start);
    words.push_back(TakeWord(text, code));
  }
  return words;
}

std::vector<std::string> SplitAndAddOptions(std::string_view text, cl_int code) {
  std::vector<std::string> words = SplitOptions(text, code);
  const std::string added = platform::GetEnvironmentVariable("REFRACT_BUILD_OPTIONS").value_or("");
  std::ranges::move(SplitOptions(added, code), std::back_inserter(words));
  return words;
}

cl_program_binary_type ParseLinkOptions(std::string_view text) {
  const std::vector<std::string> words = SplitOptions(text, CL_INVALID_LINKER_OPTIONS);
  const bool library = std::ranges::count(words, "-create-library") != 0;
  for (const std::string& word : words) {
    if (word == "-enable-link-options") {
      Require(library, CL_INVALID_LINKER_OPTIONS, "'", word, "' needs '-create-library'");
    } else {
      Require(word == "-create-library" || std::ranges::count(kIgnoredLinkOptions, word) != 0,
              CL_INVALID_LINKER_OPTIONS, "unknown link option '", word, "'");
    }
  }
  return library ? CL_PROGRAM_BINARY_TYPE_LIBRARY : CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
}

}  // namespace refract::icd
