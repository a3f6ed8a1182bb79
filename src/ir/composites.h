// Helpers that handle a composite part by part, as a copy between two layouts must.
//
// ForEachPart and BuildFromParts give their callback a part's index as a u32 value. It is a
// constant, unless `as_loop` is set: then the composite must be an array, and the index is the
// counter of a loop.
#pragma once

#include <cstdint>
#include <optional>

#include "ir/builder.h"

namespace refract::ir {

template <typename Visit>
void ForEachPart(Builder& builder, TypeId composite, bool as_loop, Visit visit) {
  const uint32_t count = builder.types()[composite].count;
  if (as_loop) return builder.For(builder.U32(0), builder.U32(count), builder.U32(1), visit);
  for (uint32_t index = 0; index < count; ++index) visit(builder.U32(index));
}

// Makes a composite of the values that `part(index)` returns.
template <typename Part>
Value BuildFromParts(Builder& builder, TypeId composite, bool as_loop, Part part) {
  const Value array = as_loop ? builder.Var(composite) : Value();
  ValueList parts;
  ForEachPart(builder, composite, as_loop, [&](Value index) {
    parts.push_back(part(index));
    if (as_loop) builder.Store(builder.Emit(Op::kAccess, {array, index}), parts.back());
  });
  return as_loop ? builder.Load(array) : builder.Construct(composite, parts);
}

// Returns the number of the part, if the index is a constant.
inline std::optional<uint32_t> PartNumber(const Builder& builder, Value index) {
  return builder.module().IntegerOf(index);
}

inline Value ExtractPart(Builder& builder, Value composite, Value index) {
  const std::optional<uint32_t> number = PartNumber(builder, index);
  return number ? builder.Extract(composite, *number)
                : builder.Emit(Op::kExtract, {composite, index});
}

// Returns one lane of a vector. A scalar is returned as it is.
inline Value Lane(Builder& builder, Value value, uint32_t lane) {
  return builder.TypeInfo(value).is_vector() ? builder.Extract(value, lane) : value;
}

// Whether the value is a known scalar or vector, and `test(scalar)` holds for each of its lanes.
template <typename Test>
bool AllLanes(Module& module, Value value, Test test) {
  if (!module.IsKnown(value)) return false;
  for (uint32_t lane = 0; lane < module.types[module.TypeOf(value)].lanes(); ++lane) {
    if (!test(module.Element(value, lane))) return false;
  }
  return true;
}

}  // namespace refract::ir
