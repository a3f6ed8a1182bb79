#include "backend/hlsl/constant_layout.h"

#include "base/numbers.h"

namespace refract::hlsl {
namespace {

constexpr uint32_t kWordBytes = 4;
constexpr uint32_t kRowBytes = 16;
// Each word of padding is a member, so a wider gap would be unreadable.
constexpr uint32_t kWidestGap = 64;

}  // namespace

uint32_t ConstantLayout::SizeOf(ir::TypeId id) {
  if (const std::optional<uint32_t> known = sizes_.Get(id)) return *known;
  const uint32_t size = Measure(id);
  sizes_[id] = size;
  return size;
}

uint32_t ConstantLayout::Measure(ir::TypeId id) {
  const ir::Type type = types_[id];
  if (type.is_struct()) return MeasureStruct(id);
  if (type.is_scalar() || type.is_vector()) return type.bits == 32 ? type.size : 0;
  const uint32_t element = SizeOf(type.element);
  const uint32_t stride = types_.Stride(type.element);
  if (element == 0 || RoundUp(element, kRowBytes) != stride) return 0;
  return ((type.count - 1) * stride) + element;
}

uint32_t ConstantLayout::MeasureStruct(ir::TypeId id) {
  uint32_t end = 0;
  // Direct3D lets a member share the last row of a struct, an array or a matrix. The same source
  // compiled for Vulkan does not, so we put nothing there, not even padding.
  bool is_row_closed = false;
  for (const ir::Member& member : types_.StructOf(id).members) {
    const uint32_t size = SizeOf(member.type);
    const bool starts_row = !types_[member.type].is_scalar() && !types_[member.type].is_vector();
    const auto place_after = [&](uint32_t start) {
      const bool moves = starts_row || (start % kRowBytes) + size > kRowBytes;
      return moves ? RoundUp(start, kRowBytes) : start;
    };
    const uint32_t natural = place_after(end);
    if (size == 0 || member.offset < natural || member.offset - natural > kWidestGap ||
        member.offset % kWordBytes != 0 || place_after(member.offset) != member.offset) {
      return 0;
    }
    const uint32_t gap = member.offset == natural ? 0 : member.offset - end;
    if (is_row_closed && (gap != 0 || natural % kRowBytes != 0)) return 0;
    padding_[id].push_back(gap / kWordBytes);
    end = member.offset + size;
    is_row_closed = starts_row && end % kRowBytes != 0;
  }
  return end;
}

}  // namespace refract::hlsl
