#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "refract/export.h"

namespace refract {

// A note explains the error or warning before it.
enum class Severity : uint8_t { kError, kWarning, kNote };

// What a diagnostic is about, for a host to branch on. Unlike the wording of a message, a code
// keeps its meaning, its number and its name. docs/diagnostics.md describes each one. Later
// releases add codes at the end, so a switch over them needs a default.
enum class DiagnosticCode : uint8_t {
  // The source is wrong, whatever the target.
  kInvalidProgram,  // It breaks a rule of its language that has no code of its own.
  kSyntax,
  kUnresolvedName,
  kDuplicateName,
  kTypeMismatch,
  kConstantEvaluation,
  kUniformity,
  kExtensionNotEnabled,
  kMissingInclude,
  kClangWarning,
  kLink,
  kInvalidObject,

  // The source may be valid, but Refract, the target or the device cannot take it.
  kLimit,
  kMissingFeature,
  kNeedsAddresses,
  kTargetVersion,
  kUnsupported,

  // The options are wrong, or do not fit the source.
  kMissingEntryPoint,
  kOverrideWithoutValue,
  kInvalidOverride,
  kInvalidBinding,
  kInvalidOptions,
  kIgnoredOption,

  // The call could not finish.
  kWorkBudget,
  kCancelled,
  kUnavailable,
  kInvalidOutput,
  kInternalError,
  kOutOfMemory,
};

// The name that C and JSON give the code, such as "unresolved_name". It is empty for a number that
// is no code.
REFRACT_API std::string_view CodeName(DiagnosticCode code);

struct Diagnostic {
  Severity severity = Severity::kError;
  std::string message;
  std::string file;         // Empty if the problem has no place in the source.
  uint32_t line = 0;        // From 1.
  uint32_t column = 0;      // From 1, in bytes.
  uint32_t length = 0;      // The bytes of source_line to underline.
  std::string source_line;  // Without its line break.

  // A note has the code of the diagnostic that it explains.
  DiagnosticCode code = DiagnosticCode::kInvalidProgram;
  // What some codes refer to, such as the feature "fp16" for kMissingFeature.
  std::string detail;
  // The position just past the marked range, which can cover several lines.
  uint32_t end_line = 0;
  uint32_t end_column = 0;
};

// Returns "file:line:column: error: message", then the source line, underlined. The text ends with
// a newline.
REFRACT_API std::string Format(const Diagnostic& diagnostic);

// Returns the diagnostics in the versioned JSON format of docs/diagnostics.md.
REFRACT_API std::string ToJson(std::span<const Diagnostic> diagnostics);

}  // namespace refract
