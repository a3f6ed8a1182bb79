#include "expect/unified_diff.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "base/concat.h"
#include "base/encoding.h"

namespace refract::expect {
namespace {

using Lines = std::span<const std::string_view>;

constexpr size_t kContextLines = 3;
// If the table of common lines would be larger, all that lies between the first and the last
// difference is shown as replaced.
constexpr uint64_t kMaxTableCells = 16 << 20;

struct Edit {
  char mark;  // '-' removes the line, '+' adds it, and ' ' keeps it.
  std::string_view line;
};

std::vector<std::string_view> SplitLines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) lines.push_back(TakeLine(text));
  return lines;
}

void AddAll(char mark, Lines lines, std::vector<Edit>& edits) {
  for (const std::string_view line : lines) edits.push_back({mark, line});
}

// Keeps the longest sequence of lines that both texts have.
void AddShortestEdits(Lines before, Lines after, std::vector<Edit>& edits) {
  size_t i = 0;
  size_t j = 0;
  const size_t width = after.size() + 1;
  if (uint64_t{width} * (before.size() + 1) <= kMaxTableCells) {
    // Each cell is the length of that sequence for the lines from its row and its column on.
    std::vector<uint16_t> table(width * (before.size() + 1));
    const auto common = [&](size_t row, size_t column) -> uint16_t& {
      return table[(row * width) + column];
    };
    for (size_t row = before.size(); row-- > 0;) {
      for (size_t column = after.size(); column-- > 0;) {
        common(row, column) = before[row] == after[column]
                                  ? common(row + 1, column + 1) + 1
                                  : std::max(common(row + 1, column), common(row, column + 1));
      }
    }
    while (i < before.size() && j < after.size()) {
      if (before[i] == after[j]) {
        edits.push_back({' ', before[i++]});
        ++j;
      } else if (common(i + 1, j) >= common(i, j + 1)) {
        edits.push_back({'-', before[i++]});
      } else {
        edits.push_back({'+', after[j++]});
      }
    }
  }
  AddAll('-', before.subspan(i), edits);
  AddAll('+', after.subspan(j), edits);
}

std::vector<Edit> FindEdits(Lines before, Lines after) {
  const size_t shorter = std::min(before.size(), after.size());
  size_t head = 0;
  while (head < shorter && before[head] == after[head]) ++head;
  size_t tail = 0;
  while (head + tail < shorter && before.last(tail + 1)[0] == after.last(tail + 1)[0]) ++tail;
  std::vector<Edit> edits;
  AddAll(' ', before.first(head), edits);
  AddShortestEdits(before.subspan(head, before.size() - head - tail),
                   after.subspan(head, after.size() - head - tail), edits);
  AddAll(' ', before.last(tail), edits);
  return edits;
}

// Says which lines of one text a hunk covers. That text lacks the lines that are marked `absent`.
std::string RangeOf(std::span<const Edit> edits, size_t begin, size_t end, char absent) {
  const size_t skipped = begin - std::ranges::count(edits.first(begin), absent, &Edit::mark);
  const size_t count = end - std::ranges::count(edits.first(end), absent, &Edit::mark) - skipped;
  if (count == 1) return Concat(skipped + 1);
  return Concat(count == 0 ? skipped : skipped + 1, ',', count);
}

}  // namespace

std::string UnifiedDiff(std::string_view before, std::string_view after) {
  const std::vector<Edit> edits = FindEdits(SplitLines(before), SplitLines(after));
  std::string diff;
  for (size_t first = 0; first < edits.size(); ++first) {
    if (edits[first].mark == ' ') continue;
    // Changes share a hunk if their contexts would touch.
    size_t last = first;
    for (size_t at = first; at < edits.size() && at <= last + (2 * kContextLines) + 1; ++at) {
      if (edits[at].mark != ' ') last = at;
    }
    const size_t begin = first - std::min(first, kContextLines);
    const size_t end = std::min(last + 1 + kContextLines, edits.size());
    Append(diff, "@@ -", RangeOf(edits, begin, end, '+'), " +", RangeOf(edits, begin, end, '-'),
           " @@\n");
    for (size_t at = begin; at < end; ++at) Append(diff, edits[at].mark, edits[at].line, '\n');
    first = last;
  }
  return diff;
}

}  // namespace refract::expect
