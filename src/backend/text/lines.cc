#include "backend/text/lines.h"

#include <climits>
#include <string_view>

namespace refract::text {
namespace {

constexpr size_t kContinuationIndent = 4;
// Deeply indented code may pass the limit rather than become a thin column.
constexpr size_t kMinWidth = 60;

// Returns the position of the space at which to break the line, or npos. It is in the last two
// thirds of `width` if possible.
size_t FindBreak(std::string_view line, size_t width) {
  constexpr std::string_view kBreakAfter = ",;=+-*/%&|^<>?:";
  size_t best = std::string_view::npos;
  int best_depth = INT_MAX;
  int depth = 0;
  for (size_t at = width / 3; at < line.size(); ++at) {
    if (at > width && best != std::string_view::npos) break;
    const char c = line[at];
    if (c == '(' || c == '[' || c == '{') ++depth;
    if (c == ')' || c == ']' || c == '}') --depth;
    if (c == ' ' && depth <= best_depth &&
        kBreakAfter.find(line[at - 1]) != std::string_view::npos) {
      best = at;
      best_depth = depth;
    }
  }
  return best;
}

}  // namespace

void Lines::WrapLongLine() {
  const size_t start = text.rfind('\n') + 1;
  const std::string line = text.substr(start);
  if (line.starts_with('#') || line.starts_with("//")) return;
  text.resize(start);

  const size_t hanging = margin() + kContinuationIndent;
  const size_t continued_width =
      hanging + kMinWidth < kColumnLimit ? kColumnLimit - hanging : kMinWidth;
  std::string_view rest = line;
  for (size_t width = continued_width + hanging; rest.size() > width; width = continued_width) {
    const size_t at = FindBreak(rest, width);
    if (at == std::string_view::npos) break;
    text.append(rest.substr(0, at)).append("\n").append(hanging, ' ');
    rest.remove_prefix(at + 1);
  }
  text += rest;
}

}  // namespace refract::text
