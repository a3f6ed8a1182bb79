#pragma once

#include <cstdint>

namespace refract {

// A range of source text. The files of a SourceSet share one range of offsets, which starts at 1,
// so a default-constructed Span means "no location".
struct Span {
  uint32_t begin = 0;
  uint32_t end = 0;

  constexpr explicit operator bool() const { return begin != 0; }
  friend constexpr bool operator==(Span, Span) = default;
};

constexpr Span Join(Span first, Span last) { return {first.begin, last.end}; }

}  // namespace refract
