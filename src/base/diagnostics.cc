#include "base/diagnostics.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "base/concat.h"
#include "base/error.h"

namespace refract {
namespace {

constexpr size_t kMaxMessages = 1000;
constexpr std::string_view kSilence = "past the limit of 1000 messages, warnings are not shown";

// Bounds the source text that diagnostics quote. Each has its own copy of its line, and a minified
// shader is one long line.
constexpr size_t kMaxQuotedBytes = size_t{16} << 20;

bool IsContinuationByte(char c) { return (static_cast<unsigned char>(c) & 0xC0) == 0x80; }

// Moves `offset` back to the start of a UTF-8 sequence.
size_t CharacterStart(std::string_view text, size_t offset) {
  while (offset > 0 && offset < text.size() && IsContinuationByte(text[offset])) --offset;
  return offset;
}

// Shows the line and marks the range. A minified shader is one long line, so only a window of it
// is shown, and control characters are blanked so that they cannot drive the terminal.
void AppendExcerpt(std::string& out, std::string_view line, size_t begin, size_t length) {
  constexpr size_t kContext = 100;
  begin = std::min(begin, line.size());
  const size_t first = CharacterStart(line, begin > kContext ? begin - kContext : 0);
  const size_t last = CharacterStart(line, std::min(line.size(), begin + (2 * kContext)));
  std::string marks;
  for (size_t at = first; at < last; ++at) {
    const char c = line[at];
    const bool control = (static_cast<unsigned char>(c) < ' ' && c != '\t') || c == '\x7F';
    out += control ? ' ' : c;
    if (IsContinuationByte(c)) continue;
    if (at < begin) {
      marks += c == '\t' ? '\t' : ' ';
    } else if (at == begin) {
      marks += '^';
    } else if (at < begin + length) {
      marks += '~';
    }
  }
  Append(out, '\n', marks, begin == last ? "^\n" : "\n");
}

}  // namespace

void Diagnostics::Add(Severity severity, Span span, std::string message) {
  if (severity == Severity::kError && error_count_ >= kMaxErrors) {
    Refuse({}, Concat("too many errors; stopping at the limit of ", kMaxErrors));
  }
  const bool is_silenced = !list_.empty() && list_.back().message == kSilence;
  if (severity == Severity::kWarning && list_.size() >= kMaxMessages) {
    if (!is_silenced) Record(severity, {}, std::string(kSilence));
  } else if (severity != Severity::kNote || !is_silenced) {
    Record(severity, span, std::move(message));
  }
}

void Diagnostics::Fatal(Span span, std::string message) {
  Record(Severity::kError, span, std::move(message));
}

void Diagnostics::Record(Severity severity, Span span, std::string message) {
  if (severity == Severity::kError) ++error_count_;
  Diagnostic& diagnostic = list_.emplace_back();
  diagnostic.severity = severity;
  diagnostic.message = std::move(message);
  if (!span) return;
  const Location location = sources_.Locate(span);
  const auto line_length = static_cast<uint32_t>(location.line_text.size());
  const uint32_t rest_of_line = line_length - std::min(line_length, location.column - 1);
  diagnostic.file = location.file->name;
  diagnostic.line = location.line;
  diagnostic.column = location.column;
  if (line_length * list_.size() > kMaxQuotedBytes) return;
  diagnostic.length = std::min(std::max(span.end, span.begin) - span.begin, rest_of_line);
  diagnostic.source_line = location.line_text;
}

std::string Format(const Diagnostic& diagnostic) {
  static constexpr std::array<std::string_view, 3> kSeverityNames = {"error", "warning", "note"};
  std::string out;
  if (diagnostic.line != 0) {
    Append(out, diagnostic.file, ':', diagnostic.line, ':', diagnostic.column, ": ");
  } else if (!diagnostic.file.empty()) {
    Append(out, diagnostic.file, ": ");
  }
  Append(out, kSeverityNames[static_cast<size_t>(diagnostic.severity)], ": ", diagnostic.message,
         '\n');
  if (!diagnostic.source_line.empty()) {
    AppendExcerpt(out, diagnostic.source_line, diagnostic.column - 1, diagnostic.length);
  }
  return out;
}

}  // namespace refract
