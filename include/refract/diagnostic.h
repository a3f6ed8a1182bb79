#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "refract/export.h"

namespace refract {

// A note explains the error or warning before it.
enum class Severity : uint8_t { kError, kWarning, kNote };

struct Diagnostic {
  Severity severity = Severity::kError;
  std::string message;
  std::string file;         // Empty if the problem has no place in the source.
  uint32_t line = 0;        // From 1.
  uint32_t column = 0;      // From 1, in bytes.
  uint32_t length = 0;      // The bytes of source_line to underline.
  std::string source_line;  // Without its line break.
};

// Returns "file:line:column: error: message", then the source line, underlined. The text ends with
// a newline.
REFRACT_API std::string Format(const Diagnostic& diagnostic);

// Returns the diagnostics in the versioned JSON format of docs/api.md.
REFRACT_API std::string ToJson(std::span<const Diagnostic> diagnostics);

}  // namespace refract
