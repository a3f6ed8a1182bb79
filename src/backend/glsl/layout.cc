#include "backend/glsl/layout.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/numbers.h"

namespace refract::glsl {

const Layout& Layouts::Of(ir::TypeId id) {
  if (const auto known = layouts_.find(id); known != layouts_.end()) return known->second;
  const ir::Type type = types_[id];
  Layout layout = {.size = type.size, .alignment = std::bit_ceil(type.size)};
  if (type.is_struct()) {
    layout = OfStruct(id);
  } else if (type.is_array() || type.is_matrix()) {
    layout = OfSequence(type);
  } else {
    layout.fits_std140 = type.bits != 16;  // Few drivers allow halves in a uniform block.
  }
  return layouts_[id] = std::move(layout);
}

Layout Layouts::OfSequence(const ir::Type& type) {
  const Layout& element = Of(type.element);
  const auto stride = RoundUp<uint64_t>(element.size, element.alignment);
  const bool fits = element.fits_std430 && stride == types_.Stride(type.element);
  return {.size = stride * std::max(type.count, 1U),
          .alignment = element.alignment,
          .fits_std430 = fits,
          .fits_std140 = fits && element.fits_std140 && stride % kRowBytes == 0};
}

Layout Layouts::OfStruct(ir::TypeId id) {
  Layout layout;
  // Moves the end of the struct to `offset`, where something with that alignment starts.
  const auto pad_to = [&](uint64_t offset, uint32_t alignment) {
    Padding& padding = layout.padding.emplace_back();
    if (offset <= RoundUp<uint64_t>(layout.size, alignment)) return;
    const bool takes_words = (layout.size | offset | types_[id].alignment) % 4 == 0;
    padding.scalar = takes_words ? ir::kU32 : ir::kF16;
    const uint32_t unit = types_[padding.scalar].size;
    padding.count = static_cast<uint32_t>((offset - layout.size) / unit);
    layout.size += uint64_t{padding.count} * unit;
    layout.alignment = std::max(layout.alignment, unit);
    layout.fits_std140 &= takes_words && !padding.is_array();
  };

  for (const ir::Member& member : types_.StructOf(id).members) {
    const Layout& part = Of(member.type);
    const ir::Type type = types_[member.type];
    pad_to(member.offset, part.alignment);
    const bool takes_rows = type.is_composite() && !type.is_vector();
    layout.fits_std430 &=
        part.fits_std430 && RoundUp<uint64_t>(layout.size, part.alignment) == member.offset;
    layout.fits_std140 &=
        part.fits_std140 && (!takes_rows || (member.offset | part.size) % kRowBytes == 0);
    layout.size = member.offset + part.size;
    layout.alignment = std::max(layout.alignment, part.alignment);
  }
  pad_to(types_.Stride(id), layout.alignment);
  layout.size = RoundUp<uint64_t>(layout.size, layout.alignment);
  layout.fits_std140 &= layout.fits_std430;
  return layout;
}

}  // namespace refract::glsl
