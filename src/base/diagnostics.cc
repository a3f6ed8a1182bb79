#include "base/diagnostics.h"

#include <algorithm>
#include <array>
#include <new>
#include <string_view>

#include "base/concat.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/work.h"
#include "refract/compiler.h"

namespace refract {
namespace {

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

Status StatusFor(DiagnosticCode code) {
  switch (code) {
    case DiagnosticCode::kInvalidOptions:
      return Status::kInvalidOptions;
    case DiagnosticCode::kUnavailable:
      return Status::kUnavailable;
    case DiagnosticCode::kInternalError:
      return Status::kInternalError;
    case DiagnosticCode::kOutOfMemory:
      return Status::kOutOfMemory;
    case DiagnosticCode::kCancelled:
      return Status::kCancelled;
    default:
      return Status::kRejected;
  }
}

}  // namespace

void Diagnostics::Add(Severity severity, DiagnosticCode code, Span span, std::string message,
                      std::string_view detail) {
  if (severity == Severity::kWarning && warnings_ == Warnings::kAsErrors)
    severity = Severity::kError;
  if (severity == Severity::kError && error_count_ >= limits::kMaxErrors) {
    Refuse(DiagnosticCode::kLimit, {}, "too many errors; stopping at the limit of ",
           limits::kMaxErrors);
  }
  dropped_last_ = severity != Severity::kError && list_.size() >= limits::kMaxMessages;
  if (severity == Severity::kWarning && warnings_ == Warnings::kOff) {
    dropped_last_ = true;
  } else if (!dropped_last_) {
    Record(severity, code, span, std::move(message), detail);
  } else if (!std::exchange(has_too_many_warnings_, true)) {
    Record(severity, DiagnosticCode::kLimit, {},
           Concat("past the limit of ", limits::kMaxMessages, " messages, warnings are not shown"));
  }
}

void Diagnostics::AddError(DiagnosticCode code, Span span,
                           std::initializer_list<MessagePiece> message) {
  Add(Severity::kError, code, span, JoinMessage(message));
}

void Diagnostics::Note(Span span, std::string message) {
  if (dropped_last_ || list_.empty()) return;
  Record(Severity::kNote, list_.back().code, span, std::move(message));
}

Status Diagnostics::Fatal(DiagnosticCode code, Span span, std::string message,
                          std::string_view detail) {
  Record(Severity::kError, code, span, std::move(message), detail);
  return StatusFor(code);
}

Status Diagnostics::RecordCurrentException() {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return Fatal(refusal.code(), refusal.span(), refusal.what(), refusal.detail());
  } catch (const Interruption& interruption) {
    return Fatal(interruption.code(), {}, interruption.what());
  } catch (const std::bad_alloc&) {
    return Fatal(DiagnosticCode::kOutOfMemory, {}, "out of memory");
  } catch (const std::exception& fault) {
    return Fatal(DiagnosticCode::kInternalError, {},
                 Concat("internal error, which is a fault in Refract: ", fault.what()));
  }
}

void Diagnostics::Record(Severity severity, DiagnosticCode code, Span span, std::string message,
                         std::string_view detail) {
  if (severity == Severity::kError) ++error_count_;
  Diagnostic& diagnostic = list_.emplace_back();
  diagnostic.severity = severity;
  diagnostic.message = std::move(message);
  diagnostic.code = code;
  diagnostic.detail = detail;
  if (!span) return;
  const Location location = sources_.Locate(span);
  const auto line_length = static_cast<uint32_t>(location.line_text.size());
  const uint32_t rest_of_line = line_length - std::min(line_length, location.column - 1);
  diagnostic.file = location.file->name;
  diagnostic.line = location.line;
  diagnostic.column = location.column;
  // A span that is joined from two others can end in another file, or before it begins.
  const auto file_end = static_cast<uint32_t>(location.file->base + location.file->text.size());
  const uint32_t end = std::clamp(span.end, span.begin, file_end);
  const Location end_location = sources_.Locate({end, end});
  diagnostic.end_line = end_location.line;
  diagnostic.end_column = end_location.column;
  if (line_length * list_.size() > limits::kMaxQuotedBytes) return;
  diagnostic.length = std::min(end - span.begin, rest_of_line);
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
