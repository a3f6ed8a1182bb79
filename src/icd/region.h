// Boxes of up to three dimensions, and where their rows lie in linear memory.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "runtime/buffer.h"

namespace refract::icd {

using Triple = std::array<size_t, 3>;

// These saturate at SIZE_MAX instead of wrapping, so an overflow fails any later check of the size.
size_t SaturatingSum(size_t a, size_t b);
size_t SaturatingProduct(size_t a, size_t b);

// A box is measured in elements, which are a buffer's bytes or an image's pixels.
struct Box {
  Triple origin;
  Triple size;
};

// Makes a box from an API call's arguments. Fails if either is null, or if the box is empty.
Box MakeBox(const size_t* origin, const size_t* size);

// The distances in bytes between consecutive elements, rows and slices.
struct Pitches {
  static Pitches Tight(size_t element, const Triple& size);

  size_t OffsetOf(const Triple& place) const;
  // The bytes from the start of a box of that size to its end.
  size_t SpanOf(const Triple& size) const;

  size_t element;
  size_t row;
  size_t slice;
};

// The offset at which a box starts in linear memory, and its pitches there.
struct Placement {
  size_t offset;
  Pitches pitches;
};

// Returns the copies that move a box, in ascending order. Rows that are adjacent in both the source
// and the destination become one copy.
std::vector<runtime::BufferCopy> RowsOf(const Triple& size, const Placement& from,
                                        const Placement& to);

void CopyRows(std::span<const runtime::BufferCopy> rows, const std::byte* from, std::byte* to);

// Whether, within one buffer, a byte would be both read and written.
bool Overlap(std::span<const runtime::BufferCopy> rows);
bool Overlap(const Box& a, const Box& b);

}  // namespace refract::icd
