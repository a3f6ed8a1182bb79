#include "expect/comments.h"

#include <cstddef>

#include "base/encoding.h"
#include "base/language.h"
#include "host/text.h"

namespace refract::expect {
namespace {

// Returns the position of the quote that closes the quote at `start`. If there is none, as in
// "#error don't", the quote opens no literal and `start` is returned.
size_t EndOfLiteral(std::string_view line, size_t start) {
  for (size_t at = start + 1; at < line.size(); ++at) {
    if (line[at] == line[start]) return at;
    if (line[at] == '\\') ++at;
  }
  return start;
}

// `depth` is the number of block comments that are open.
void AddCommentsOfLine(std::string_view line, uint32_t number, bool is_wgsl, int& depth,
                       std::vector<Comment>& comments) {
  size_t start = 0;  // Where the current comment starts. `text` is where its text starts.
  size_t text = 0;
  const auto add = [&](bool is_block, size_t end) {
    comments.push_back({.line = number,
                        .column = static_cast<uint32_t>(start + 1),
                        .follows_code = !host::Trim(line.substr(0, start)).empty(),
                        .is_block = is_block,
                        .text = line.substr(text, end - text)});
  };
  for (size_t at = 0; at < line.size(); ++at) {
    const std::string_view pair = line.substr(at, 2);
    if (depth == 0) {
      start = at;
      text = at + 2;
    }
    if (pair == "/*" && (depth == 0 || is_wgsl)) {  // Only WGSL's comments nest.
      ++depth;
      ++at;
    } else if (pair == "*/" && depth > 0) {
      if (--depth == 0) add(/*is_block=*/true, at);
      ++at;
    } else if (depth == 0 && pair == "//") {
      return add(/*is_block=*/false, line.size());
    } else if (depth == 0 && !is_wgsl && (line[at] == '"' || line[at] == '\'')) {
      at = EndOfLiteral(line, at);
    }
  }
  if (depth > 0) add(/*is_block=*/true, line.size());
}

}  // namespace

std::vector<Comment> FindComments(const Source& source) {
  std::vector<Comment> comments;
  std::string_view rest = source.text;
  int depth = 0;
  for (uint32_t number = 1; !rest.empty(); ++number) {
    AddCommentsOfLine(TakeLine(rest), number, IsWgslOrWesl(source.language), depth, comments);
  }
  return comments;
}

}  // namespace refract::expect
