#include "frontend/opencl/emit/union_constant.h"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace refract::opencl {
namespace {

// Absent unless it is set. Even a zero counts, since C initializes nothing past the first member.
using Byte = std::optional<uint8_t>;

uint32_t ElementCount(const ir::Types& types, ir::TypeId id) {
  return types[id].is_struct() && types.StructOf(id).is_union ? 1 : types[id].count;
}

bool WriteBytes(ir::Module& module, ir::Value constant, std::span<Byte> bytes) {
  if (!module.IsKnown(constant)) return false;
  const ir::TypeId type = module.TypeOf(constant);
  if (!module.types[type].is_composite()) {
    const uint64_t bits = module.constants[constant.constant()].bits;
    for (uint32_t at = 0; at < module.types[type].size; ++at) {
      bytes[at] = static_cast<uint8_t>(bits >> (8 * at));
    }
    return true;
  }
  for (uint32_t index = 0; index < ElementCount(module.types, type); ++index) {
    const std::span<Byte> part = bytes.subspan(module.types.OffsetOf(type, index));
    if (!WriteBytes(module, module.Element(constant, index), part)) return false;
  }
  return true;
}

// Clears the bytes that it takes.
ir::Value TakeBytes(ir::Module& module, ir::TypeId type, std::span<Byte> bytes) {
  const ir::Type info = module.types[type];
  if (info.is_pointer()) return module.Zero(type);
  if (!info.is_composite()) {
    uint64_t bits = 0;
    for (uint32_t at = 0; at < info.size; ++at) {
      bits |= uint64_t{std::exchange(bytes[at], std::nullopt).value_or(0)} << (8 * at);
    }
    return module.Bits(type, bits);
  }
  ir::ValueList elements;
  for (uint32_t index = 0; index < ElementCount(module.types, type); ++index) {
    elements.push_back(TakeBytes(module, module.types.ElementOf(type, index),
                                 bytes.subspan(module.types.OffsetOf(type, index))));
  }
  return module.Composite(type, elements);
}

}  // namespace

ir::Value ReinterpretConstant(ir::Module& module, ir::TypeId type, ir::Value constant) {
  std::vector<Byte> bytes(
      std::max(module.types[type].size, module.types[module.TypeOf(constant)].size));
  if (!WriteBytes(module, constant, bytes)) return {};
  const ir::Value result = TakeBytes(module, type, bytes);
  const bool has_rest = std::ranges::any_of(bytes, [](Byte byte) { return byte.has_value(); });
  return has_rest ? ir::Value() : result;
}

}  // namespace refract::opencl
