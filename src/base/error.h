// The two ways in which a compile is abandoned. Both are exceptions that the API turns into
// diagnostics, so neither reaches an embedder.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "base/span.h"

namespace refract {

// The input cannot be compiled, and there is no point in looking for further errors.
class Refusal : public std::runtime_error {
 public:
  Refusal(Span span, const std::string& message) : std::runtime_error(message), span_(span) {}
  Span span() const { return span_; }

 private:
  Span span_;
};

[[noreturn]] void Refuse(Span span, const std::string& message);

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
