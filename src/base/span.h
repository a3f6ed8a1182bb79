#pragma once

#include <cstdint>

namespace refract {

// A range of source text. Offsets run through all the files of a SourceSet, and start at 1: a
// default-constructed Span is nowhere.
struct Span {
  uint32_t begin = 0;
  uint32_t end = 0;

  constexpr explicit operator bool() const { return begin != 0; }
  friend constexpr bool operator==(Span, Span) = default;
};

constexpr Span Join(Span first, Span last) { return {first.begin, last.end}; }

}  // namespace refract
