#include "frontend/opencl/emit/memory_functions.h"

#include <cstdint>
#include <initializer_list>
#include <optional>

#include "frontend/opencl/emit/operators.h"

namespace refract::opencl {
namespace {

using ir::Builder;
using ir::Op;
using ir::TypeId;
using ir::Value;

Value PointingTo(Builder& builder, TypeId pointee, Value pointer) {
  return Cast(builder, builder.types().WithPointee(builder.TypeOf(pointer), pointee), pointer);
}

// Whether every byte of the type is part of its value, so that a load and a store move them all.
bool IsNumber(const ir::Type& type) {
  return type.is_scalar() || (type.is_vector() && type.count != 3);
}

// What to move at a time. The first pointer's own type keeps its memory from being punned, and
// words serve for most of the rest.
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

}  // namespace

Value AsBytes(Builder& builder, Value pointer) { return PointingTo(builder, ir::kU8, pointer); }

void CopyMemory(Builder& builder, Value to, Value from, Value size) {
  const TypeId unit = UnitFor(builder, {to, from}, size);
  to = PointingTo(builder, unit, to);
  from = PointingTo(builder, unit, from);
  ForEachUnit(builder, unit, size, [&](Value index) {
    const Value value = builder.Load(Binary(builder, Op::kAdd, from, index));
    builder.Store(Binary(builder, Op::kAdd, to, index), value);
  });
}

void FillMemory(Builder& builder, Value to, Value value, Value size) {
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
