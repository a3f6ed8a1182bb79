#include "base/source_set.h"

#include <algorithm>
#include <utility>

#include "base/error.h"

namespace refract {
namespace {

// The length of the line break that starts `text`, or 0.
size_t LineBreakLength(std::string_view text, LineBreaks line_breaks) {
  if (text.starts_with("\r\n")) return 2;
  if (text[0] == '\n' || text[0] == '\r') return 1;
  if (line_breaks == LineBreaks::kAscii) return 0;
  for (const std::string_view line_break : {"\v", "\f", "\u0085", "\u2028", "\u2029"}) {
    if (text.starts_with(line_break)) return line_break.size();
  }
  return 0;
}

}  // namespace

const SourceFile& SourceSet::Add(std::string name, std::string text, LineBreaks line_breaks) {
  if (text.size() >= UINT32_MAX - next_base_) {
    Refuse(DiagnosticCode::kLimit, {}, "with '", name, "', the source is larger than 4 GiB");
  }
  const uint32_t base = next_base_;
  next_base_ += static_cast<uint32_t>(text.size()) + 1;  // A span may start at the end of a file.
  entries_.push_back({.file = {std::move(name), std::move(text), base, line_breaks}, .lines = {}});
  return entries_.back().file;
}

Location SourceSet::Locate(Span span) {
  REFRACT_CHECK(span && span.begin < next_base_);
  Entry& entry = *std::prev(std::partition_point(
      entries_.begin(), entries_.end(), [&](const Entry& e) { return e.file.base <= span.begin; }));
  if (entry.lines.empty()) IndexLines(entry);
  const uint32_t offset = span.begin - entry.file.base;
  const auto after = std::partition_point(entry.lines.begin(), entry.lines.end(),
                                          [&](Line line) { return line.begin <= offset; });
  const Line line = *std::prev(after);
  return {.file = &entry.file,
          .line = static_cast<uint32_t>(after - entry.lines.begin()),
          .column = offset - line.begin + 1,
          .line_text = std::string_view(entry.file.text).substr(line.begin, line.end - line.begin)};
}

void SourceSet::IndexLines(Entry& entry) {
  const std::string_view text = entry.file.text;
  uint32_t begin = 0;
  uint32_t at = 0;
  while (at < text.size()) {
    const size_t length = LineBreakLength(text.substr(at), entry.file.line_breaks);
    if (length == 0) {
      ++at;
      continue;
    }
    entry.lines.push_back({begin, at});
    at += static_cast<uint32_t>(length);
    begin = at;
  }
  entry.lines.push_back({begin, at});
}

}  // namespace refract
