#include "expect/comments.h"

#include <algorithm>

#include "base/encoding.h"
#include "host/text.h"

namespace refract::expect {
namespace {

// Gives the position of the line's comment, or its length if it has none. `depth` is the number of
// block comments that are open.
size_t FindLineComment(std::string_view line, Language language, int& depth) {
  const bool is_wgsl = language == Language::kWgsl;
  char open_quote = '\0';
  for (size_t at = 0; at < line.size(); ++at) {
    const std::string_view pair = line.substr(at, 2);
    if (open_quote != '\0') {
      if (line[at] == open_quote) open_quote = '\0';
      if (line[at] == '\\') ++at;
    } else if (pair == "/*" && (depth == 0 || is_wgsl)) {  // Only WGSL's nest.
      ++depth;
      ++at;
    } else if (pair == "*/" && depth > 0) {
      --depth;
      ++at;
    } else if (depth == 0 && pair == "//") {
      return at;
    } else if (depth == 0 && !is_wgsl && (line[at] == '"' || line[at] == '\'')) {
      open_quote = line[at];
    }
  }
  return line.size();
}

}  // namespace

std::vector<MarkedComment> FindMarkedComments(const Source& source) {
  std::vector<MarkedComment> comments;
  std::string_view rest = source.text;
  int depth = 0;
  for (uint32_t number = 1; !rest.empty(); ++number) {
    const std::string_view line = TakeLine(rest);

    const size_t start = FindLineComment(line, source.language, depth);
    const std::string_view comment = line.substr(std::min(start + 2, line.size()));
    if (std::string_view text = host::Trim(comment); host::Consume(text, "@")) {
      comments.push_back({.line = number,
                          .column = static_cast<uint32_t>(start + 1),
                          .follows_code = !host::Trim(line.substr(0, start)).empty(),
                          .indented = !comment.starts_with('@'),
                          .text = text});
    }
  }
  return comments;
}

}  // namespace refract::expect
