// The two ways in which a compile is abandoned. Both are exceptions that the API turns into
// diagnostics, so neither reaches an embedder.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "base/concat.h"
#include "base/span.h"
#include "refract/diagnostic.h"

namespace refract {

enum class Feature : uint8_t;

// The input cannot be compiled, and there is no point in looking for further errors.
class Refusal : public std::runtime_error {
 public:
  Refusal(DiagnosticCode code, Span span, const std::string& message, std::string detail = {})
      : std::runtime_error(message), code_(code), span_(span), detail_(std::move(detail)) {}
  DiagnosticCode code() const { return code_; }
  Span span() const { return span_; }
  const std::string& detail() const { return detail_; }

 private:
  DiagnosticCode code_;
  Span span_;
  std::string detail_;
};

[[noreturn]] void RefuseWith(DiagnosticCode code, Span span,
                             std::initializer_list<MessagePiece> message);

// The message is the concatenation of `pieces`.
template <typename... Pieces>
[[noreturn]] void Refuse(DiagnosticCode code, Span span, const Pieces&... pieces) {
  RefuseWith(code, span, {MessagePiece(pieces)...});
}

// Refuses, with the code kUnsupported, what is valid but cannot be translated for this target.
[[noreturn]] void Refuse(Span span, const std::string& message);

// Refuses with the code kMissingFeature. `need` is the message's first half: "doubles need" gives
// "doubles need the 'fp64' feature, which the target device lacks".
[[noreturn]] void RefuseForLackOf(Feature feature, Span span, std::string_view need);

// Reports a fault in Refract itself, as a std::logic_error.
[[noreturn]] void InternalError(std::string_view message, const char* file = __builtin_FILE(),
                                int line = __builtin_LINE());

#ifdef NDEBUG
inline constexpr bool kDebugBuild = false;
#else
inline constexpr bool kDebugBuild = true;
#endif

}  // namespace refract

// An invariant whose failure could give wrong code. Checked in every build.
#define REFRACT_CHECK(condition) \
  ((condition) ? void() : ::refract::InternalError("failed check: " #condition))

// An invariant on a hot path. Checked in debug builds.
#define REFRACT_DCHECK(condition) REFRACT_CHECK(!::refract::kDebugBuild || (condition))
