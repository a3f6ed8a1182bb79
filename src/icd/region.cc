#include "icd/region.h"

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "icd/error.h"

namespace refract::icd {

size_t SaturatingSum(size_t a, size_t b) { return a > SIZE_MAX - b ? SIZE_MAX : a + b; }

size_t SaturatingProduct(size_t a, size_t b) {
  return b != 0 && a > SIZE_MAX / b ? SIZE_MAX : a * b;
}

Box MakeBox(const size_t* origin, const size_t* size) {
  Require(origin != nullptr && size != nullptr, CL_INVALID_VALUE, "an origin or region is null");
  Require(std::count(size, size + 3, 0) == 0, CL_INVALID_VALUE, "the region is empty");
  return {{origin[0], origin[1], origin[2]}, {size[0], size[1], size[2]}};
}

Pitches Pitches::Tight(size_t element, const Triple& size) {
  const size_t row = SaturatingProduct(element, size[0]);
  return {element, row, SaturatingProduct(row, size[1])};
}

size_t Pitches::OffsetOf(const Triple& place) const {
  return SaturatingSum(
      SaturatingProduct(place[0], element),
      SaturatingSum(SaturatingProduct(place[1], row), SaturatingProduct(place[2], slice)));
}

size_t Pitches::SpanOf(const Triple& size) const {
  return OffsetOf({size[0], size[1] - 1, size[2] - 1});
}

std::vector<runtime::BufferCopy> RowsOf(const Triple& size, const Placement& from,
                                        const Placement& to) {
  std::vector<runtime::BufferCopy> rows;
  for (size_t z = 0; z < size[2]; ++z) {
    for (size_t y = 0; y < size[1]; ++y) {
      const runtime::BufferCopy row = {from.offset + from.pitches.OffsetOf({0, y, z}),
                                       to.offset + to.pitches.OffsetOf({0, y, z}),
                                       size[0] * from.pitches.element};
      if (!rows.empty() && rows.back().from + rows.back().size == row.from &&
          rows.back().to + rows.back().size == row.to) {
        rows.back().size += row.size;
      } else {
        rows.push_back(row);
      }
    }
  }
  return rows;
}

void CopyRows(std::span<const runtime::BufferCopy> rows, const std::byte* from, std::byte* to) {
  for (const runtime::BufferCopy& row : rows) std::memcpy(to + row.to, from + row.from, row.size);
}

bool Overlap(std::span<const runtime::BufferCopy> rows) {
  auto read = rows.begin();
  auto written = rows.begin();
  while (read != rows.end() && written != rows.end()) {
    if (read->from + read->size <= written->to) {
      ++read;
    } else if (written->to + written->size <= read->from) {
      ++written;
    } else {
      return true;
    }
  }
  return false;
}

bool Overlap(const Box& a, const Box& b) {
  return std::ranges::all_of(std::array{0, 1, 2}, [&](size_t axis) {
    return a.origin[axis] < b.origin[axis] + b.size[axis] &&
           b.origin[axis] < a.origin[axis] + a.size[axis];
  });
}

}  // namespace refract::icd
