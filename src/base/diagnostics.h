// The base folder holds what every other part of Refract uses, and depends on none of them. Start
// here and in error.h for how errors are reported, in source_set.h and span.h for source locations,
// and in id.h for the typed handles and arenas that the IR and the syntax trees are made of.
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

  // After kMaxErrors errors, this abandons the compile by throwing a Refusal.
  void Add(Severity severity, Span span, std::string message);
  // Records the error that ended a compile. Unlike Add, it never throws a Refusal.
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
