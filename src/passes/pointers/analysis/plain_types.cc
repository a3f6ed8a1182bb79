#include "passes/pointers/analysis/plain_types.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/memoize.h"
#include "base/numbers.h"
#include "ir/constant_memory.h"
#include "ir/initial_bytes.h"

namespace refract::passes::pointers {

bool PlainTypes::Suits(TypeId type, Space space) {
  Traits unsuitable = features_.Has(Feature::kInt64) ? kUnions : kUnions | kLongs;
  // A narrow integer that the device lacks is widened to a word. That changes the layout, which is
  // acceptable only in private memory.
  if (space != Space::kFunction && space != Space::kPrivate) {
    if (!features_.Has(Feature::kInt8)) unsuitable |= kBytes;
    if (!features_.Has(Feature::kInt16)) unsuitable |= kShorts;
  }
  if (space == Space::kStorage) {
    unsuitable |= kOddLayout;
    if (!features_.Has(Feature::kStorage8)) unsuitable |= kBytes;
    if (!features_.Has(Feature::kStorage16)) unsuitable |= kShorts | kHalves;
  }
  return type != ir::kVoid && !Has(type, unsuitable);
}

bool PlainTypes::MayOverlapPointers(TypeId id, Congruence bytes, int64_t size) {
  if (!HoldsPointers(id)) return false;
  const Types& types = module_.types;
  const Type type = types[id];
  if (type.is_array()) {
    const int64_t stride = types.Stride(type.element);
    if (stride == 0) return true;
    const Congruence within = bytes.Modulo(stride);
    return within.offset + size > stride || MayOverlapPointers(type.element, within, size);
  }
  if (!type.is_struct() || !bytes.is_exact()) return true;
  return std::ranges::any_of(types.StructOf(id).members, [&](const ir::Member& member) {
    const int64_t start = std::max<int64_t>(bytes.offset - member.offset, 0);
    const int64_t end =
        std::min<int64_t>(bytes.offset + size - member.offset, types[member.type].size);
    return start < end && MayOverlapPointers(member.type, {start}, end - start);
  });
}

// Returns the traits that a type has by itself. It also inherits those of its parts.
PlainTypes::Traits PlainTypes::OwnTraits(TypeId id) {
  const Types& types = module_.types;
  const Type type = types[id];
  if (type.is_pointer()) return kPointers;
  if (type.bits == 8) return kBytes;
  if (type.bits == 16) return type.of_floats() ? kHalves : kShorts;
  if (type.bits == 64 && type.of_integers()) return kLongs;
  if (!type.is_struct()) return 0;

  const ir::Struct& layout = types.StructOf(id);
  Traits traits = layout.is_union ? kUnions : 0;
  if (layout.members.empty()) traits |= kOddLayout;
  for (const ir::Member& member : layout.members) {
    const uint32_t alignment = types[member.type].alignment;
    if (member.offset % alignment != 0 || type.alignment < alignment) traits |= kOddLayout;
    if (layout.is_union && HoldsPointers(member.type)) traits |= kPointersInUnions;
  }
  return traits;
}

TypeId PlainTypes::Twin(TypeId type) {
  return IsPlain(type) ? type : Memoize(twins_, type, [&] { return MakeTwin(type); });
}

TypeId PlainTypes::MakeTwin(TypeId id) {
  Types& types = module_.types;
  const Type type = types[id];
  if (type.is_pointer()) return types.Vector(kU32, 2);
  if (type.is_array()) {
    const TypeId element = Twin(type.element);
    return type.override_count ? types.OverrideSizedArray(element, type.override_count)
                               : types.Array(element, type.count);
  }

  const ir::Struct& layout = types.StructOf(id);
  if (layout.is_union && type.size != 0) {
    return type.size % 4 == 0 ? types.Array(kU32, type.size / 4) : types.Array(ir::kU8, type.size);
  }
  std::vector<ir::Member> members = layout.members;
  for (ir::Member& member : members) member.type = Twin(member.type);
  const TypeId twin = types.DeclareStruct(layout.name, layout.span);
  types.DefineStruct(twin, std::move(members), type.size, type.alignment);
  return twin;
}

Value PlainTypes::TwinOfConstant(Value constant, const TagOfGlobal& tag_of) {
  const TypeId type = module_.TypeOf(constant);
  if (IsPlain(type)) return constant;
  const TypeId twin = Twin(type);
  if (const std::optional<ir::ConstantAddress> address = AddressIn(module_, constant)) {
    return module_.Composite(
        twin, {module_.Integer(kU32, address->offset), module_.U32(tag_of(address->global))});
  }
  if (module_.IsZero(constant)) return module_.Zero(twin);
  if (module_.types.IsUnion(type)) {
    ir::LimitInitialBytes(EncodedSize(module_, constant), module_.types.StructOf(type).span);
    return Reinterpret(constant, twin, tag_of);
  }
  ValueList elements = module_.constants.Operands(constant.constant());
  for (Value& element : elements) element = TwinOfConstant(element, tag_of);
  return module_.Composite(twin, elements);
}

Value PlainTypes::Reinterpret(Value constant, TypeId array, const TagOfGlobal& tag_of) {
  if (module_.IsZero(constant)) return module_.Zero(array);
  const Type type = module_.types[array];
  const uint32_t size = module_.types[type.element].size;
  std::vector<uint8_t> bytes(RoundUp(EncodedSize(module_, constant), size));
  Encode(constant, bytes, tag_of);

  ValueList elements;
  for (uint32_t start = 0; start < bytes.size(); start += size) {
    uint64_t bits = 0;
    for (uint32_t i = 0; i < size; ++i) bits |= uint64_t{bytes[start + i]} << (8 * i);
    elements.push_back(module_.Bits(type.element, bits));
  }
  return module_.Composite(array, elements);
}

void PlainTypes::Encode(Value constant, std::span<uint8_t> bytes, const TagOfGlobal& tag_of) {
  EncodeConstant(module_, constant, bytes, [&](Value address, std::span<uint8_t> place) {
    EncodeConstant(module_, TwinOfConstant(address, tag_of), place);
  });
}

}  // namespace refract::passes::pointers
