#pragma once

#include <cstdint>
#include <span>

#include "base/small_vector.h"
#include "ir/builder.h"

namespace refract::opencl {

// What an lvalue designates. Something that is only read needs no memory, and is just its value.
struct Place {
  static Place At(ir::Value pointer) { return {.base = pointer, .in_memory = true}; }
  static Place Of(ir::Value value) { return {.base = value}; }

  ir::Value base;  // The address if it is in memory, or else the value.
  bool in_memory = false;
  ir::Flags flags = ir::Flags::kNone;  // For its loads and stores.
  SmallVector<uint32_t, 4> lanes;      // If there are any, it is only these lanes of a vector.
};

// The type of the whole thing, whatever the lanes.
ir::TypeId TypeOf(const ir::Builder& builder, const Place& place);

// A member, an array's element or a vector's lane. The whole has no lanes chosen.
Place ElementOf(ir::Builder& builder, const Place& whole, ir::Value index);
// A swizzle. Lane 3 of a three-lane vector reads as anything, and ignores stores.
Place LanesOf(const Place& vector, std::span<const uint32_t> lanes);

// A bool that is a byte in memory is loaded as that byte.
ir::Value Load(ir::Builder& builder, const Place& place);
// The place is in memory. Lanes that it leaves out are not written.
void Store(ir::Builder& builder, const Place& place, ir::Value value);

}  // namespace refract::opencl
