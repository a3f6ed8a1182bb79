#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "base/source_set.h"
#include "base/span.h"
#include "refract/diagnostic.h"

namespace refract {

// Collects the messages of one compile. A message starts in lower case, has no final stop, and
// quotes the source's own names: "unknown function 'lenght'".
class Diagnostics {
 public:
  explicit Diagnostics(SourceSet& sources) : sources_(sources) {}

  void Error(Span span, std::string message) { Add(Severity::kError, span, std::move(message)); }
  void Note(Span span, std::string message) { Add(Severity::kNote, span, std::move(message)); }

  // Past kMaxErrors errors it gives up, by throwing a Refusal.
  void Add(Severity severity, Span span, std::string message);
  // Never throws: the last word on an abandoned compile.
  void Fatal(Span span, std::string message);

  uint32_t error_count() const { return error_count_; }
  bool has_errors() const { return error_count_ != 0; }
  SourceSet& sources() const { return sources_; }
  std::vector<Diagnostic> Take() { return std::move(list_); }

  static constexpr uint32_t kMaxErrors = 50;

 private:
  void Record(Severity severity, Span span, std::string message);

  SourceSet& sources_;
  std::vector<Diagnostic> list_;
  uint32_t error_count_ = 0;
};

}  // namespace refract
