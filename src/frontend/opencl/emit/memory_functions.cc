#include "frontend/opencl/emit/memory_functions.h"

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>

#include "frontend/opencl/emit/operators.h"

namespace refract::opencl {
namespace {

Value PointingTo(Builder& builder, TypeId pointee, Value pointer) {
  return Cast(builder, builder.types().WithPointee(builder.TypeOf(pointer), pointee), pointer);
}

// Whether every byte of the type is part of its value, so that a load and a store move them all.
bool IsNumber(const ir::Type& type) {
  return type.is_scalar() || (type.is_vector() && type.count != 3);
}

// Picks the type in which to move the memory. We prefer the first pointer's own pointee, which
// avoids accessing its memory as another type, then u32, and last of all bytes.
TypeId UnitFor(Builder& builder, std::initializer_list<Value> pointers, Value size) {
  const std::optional<int64_t> bytes = builder.module().IntegerOf(size);
  for (const TypeId unit : {builder.TypeInfo(*pointers.begin()).element, ir::kU32}) {
    const ir::Type type = builder.types()[unit];
    bool fits = IsNumber(type) && type.bits >= 32 && bytes && *bytes % type.size == 0;
    for (const Value pointer : pointers) {
      fits &= builder.types()[builder.TypeInfo(pointer).element].alignment >= type.alignment;
    }
    if (fits) return unit;
  }
  return ir::kU8;
}

// Calls `visit` with the index of each unit in `size` bytes.
template <typename Visit>
void ForEachUnit(Builder& builder, TypeId unit, Value size, Visit visit) {
  const uint32_t stride = builder.types()[unit].size;
  if (stride != 1) size = Binary(builder, Op::kDiv, size, builder.U32(stride));
  const Value count = Cast(builder, ir::kU32, size);
  if (count == builder.U32(1)) return visit(builder.U32(0));
  builder.For(builder.U32(0), count, builder.U32(1), visit);
}

// The pointers in a struct or an array, by their offsets. Those in unions are left out.
using PointerPlaces = std::map<uint32_t, TypeId>;

void FindPointers(const ir::Types& types, TypeId id, uint32_t offset, PointerPlaces& places) {
  const ir::Type type = types[id];
  if (type.is_pointer()) places.emplace(offset, id);
  if (type.size == 0 || !(type.is_array() || type.is_struct()) || types.IsUnion(id)) return;
  for (uint32_t i = 0; i < type.count; ++i) {
    FindPointers(types, types.ElementOf(id, i), offset + types.OffsetOf(id, i), places);
  }
}

// A pointer that is moved as bytes needs a real address, which some devices lack. So if `size` is
// that of a small object that holds pointers, this calls `visit` with the type and the offset of
// each pointer and each other word, and returns true.
template <typename Visit>
bool ForEachPointerAndWord(Builder& builder, TypeId object, Value size, Visit visit) {
  constexpr uint32_t kMaxUnrolledBytes = 256;
  const ir::Type type = builder.types()[object];
  if (builder.module().IntegerOf(size) != type.size || type.size > kMaxUnrolledBytes) return false;
  PointerPlaces places;
  FindPointers(builder.types(), object, 0, places);
  const bool is_aligned = std::ranges::all_of(places, [&](const auto& place) {
    const uint32_t alignment = builder.types()[place.second].alignment;
    return place.first % alignment == 0 && type.alignment >= alignment;
  });
  if (places.empty() || !is_aligned) return false;
  for (uint32_t offset = 0; offset < type.size;) {
    const TypeId unit = places.contains(offset) ? places.at(offset) : ir::kU32;
    visit(unit, offset);
    offset += builder.types()[unit].size;
  }
  return true;
}

Value PartAt(Builder& builder, Value pointer, TypeId part, uint32_t offset) {
  const Value bytes = Binary(builder, Op::kAdd, AsBytes(builder, pointer), builder.U32(offset));
  return PointingTo(builder, part, bytes);
}

}  // namespace

Value AsBytes(Builder& builder, Value pointer) { return PointingTo(builder, ir::kU8, pointer); }

void CopyMemory(Builder& builder, Value to, Value from, Value size) {
  const TypeId object = builder.TypeInfo(to).element;
  const auto copy = [&](TypeId part, uint32_t offset) {
    const Value value = builder.Load(PartAt(builder, from, part, offset));
    builder.Store(PartAt(builder, to, part, offset), value);
  };
  const bool are_alike = builder.TypeInfo(from).element == object;
  if (are_alike && ForEachPointerAndWord(builder, object, size, copy)) return;

  const TypeId unit = UnitFor(builder, {to, from}, size);
  to = PointingTo(builder, unit, to);
  from = PointingTo(builder, unit, from);
  ForEachUnit(builder, unit, size, [&](Value index) {
    const Value value = builder.Load(Binary(builder, Op::kAdd, from, index));
    builder.Store(Binary(builder, Op::kAdd, to, index), value);
  });
}

void FillMemory(Builder& builder, Value to, Value value, Value size) {
  const auto clear = [&](TypeId part, uint32_t offset) {
    builder.Store(PartAt(builder, to, part, offset), builder.module().Zero(part));
  };
  const bool clears = builder.module().IsZero(value);
  if (clears && ForEachPointerAndWord(builder, builder.TypeInfo(to).element, size, clear)) return;

  const TypeId unit = UnitFor(builder, {to}, size);
  const ir::Type type = builder.types()[unit];
  const TypeId lane = ir::Types::Scalar(ir::TypeKind::kUnsigned, type.bits);
  const Value byte = Cast(builder, lane, Binary(builder, Op::kAnd, value, builder.U32(0xff)));
  const Value ones = builder.module().Bits(lane, 0x0101'0101'0101'0101);
  const Value bits = type.bits == 8 ? byte : Binary(builder, Op::kMul, byte, ones);
  const Value filler =
      builder.Splat(Reinterpret(builder, builder.types().ScalarOf(unit), bits), type.lanes());
  to = PointingTo(builder, unit, to);
  ForEachUnit(builder, unit, size,
              [&](Value index) { builder.Store(Binary(builder, Op::kAdd, to, index), filler); });
}

}  // namespace refract::opencl
