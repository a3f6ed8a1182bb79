// The base folder holds what every other part of Refract uses, and depends on none of them. Start
// here and in error.h for how errors are reported, in source_set.h and span.h for source locations,
// and in id.h for the typed handles and arenas that the IR and the syntax trees are made of.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/concat.h"
#include "base/source_set.h"
#include "base/span.h"
#include "refract/diagnostic.h"

namespace refract {

// These are defined in refract/options.h and refract/compiler.h, which most users of this header do
// not need.
enum class Warnings : uint8_t;
enum class Status : uint8_t;

// Collects the messages of one compile. A message starts in lower case, has no final stop, and
// quotes the source's own names: "unknown function 'lenght'". It names no flag of the command,
// because most hosts have no such flag.
class Diagnostics {
 public:
  explicit Diagnostics(SourceSet& sources) : sources_(sources) {}

  // Decides whether the warnings that are added from now on are kept, dropped or made errors.
  void set_warnings(Warnings warnings) { warnings_ = warnings; }

  // After limits::kMaxErrors errors, these abandon the compile by throwing a Refusal.
  void Add(Severity severity, DiagnosticCode code, Span span, std::string message,
           std::string_view detail = {});
  template <typename... Pieces>
  void Error(DiagnosticCode code, Span span, const Pieces&... pieces) {
    AddError(code, span, {MessagePiece(pieces)...});
  }
  // For a broken rule of the language that has no code of its own.
  void Error(Span span, std::string message) {
    Add(Severity::kError, DiagnosticCode::kInvalidProgram, span, std::move(message));
  }
  // Explains the diagnostic that was added last, and is dropped if that one was.
  void Note(Span span, std::string message);

  // These record the error that ended a compile, and return the status that its code calls for.
  // Unlike Add, they never throw a Refusal.
  Status Fatal(DiagnosticCode code, Span span, std::string message, std::string_view detail = {});
  Status RecordCurrentException();  // Call it in a `catch (const std::exception&)` block.

  uint32_t error_count() const { return error_count_; }
  bool has_errors() const { return error_count_ != 0; }
  SourceSet& sources() const { return sources_; }
  std::vector<Diagnostic> Take() { return std::move(list_); }

 private:
  void AddError(DiagnosticCode code, Span span, std::initializer_list<MessagePiece> message);
  void Record(Severity severity, DiagnosticCode code, Span span, std::string message,
              std::string_view detail = {});

  SourceSet& sources_;
  std::vector<Diagnostic> list_;
  Warnings warnings_{};
  uint32_t error_count_ = 0;
  bool dropped_last_ = false;
  bool has_too_many_warnings_ = false;
};

}  // namespace refract
