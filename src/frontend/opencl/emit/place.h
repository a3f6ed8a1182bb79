#pragma once

#include <cstdint>
#include <span>

#include "base/small_vector.h"
#include "ir/builder.h"

namespace refract::opencl {

// What an lvalue designates: either memory or, for something that is only read, just its value.
struct Place {
  static Place At(ir::Value pointer) { return {.base = pointer, .in_memory = true}; }
  static Place Of(ir::Value value) { return {.base = value}; }

  ir::Value base;  // The address if it is in memory, or else the value.
  bool in_memory = false;
  ir::Flags flags = ir::Flags::kNone;  // For its loads and stores.
  SmallVector<uint32_t, 4> lanes;      // If not empty, the place is only these lanes of a vector.
};

// Returns the type of the whole object, ignoring `lanes`.
ir::TypeId TypeOf(const ir::Builder& builder, const Place& place);

// Selects a member, an array's element or a vector's lane. `whole.lanes` must be empty.
Place ElementOf(ir::Builder& builder, const Place& whole, ir::Value index);
// Selects a swizzle. Lane 3 of a three-lane vector, as in `v.hi`, has an unspecified value, and a
// store to it is ignored.
Place LanesOf(const Place& vector, std::span<const uint32_t> lanes);

// A bool that is a byte in memory is loaded as that byte.
ir::Value Load(ir::Builder& builder, const Place& place);
// The place must be in memory. If it selects lanes, the other lanes are not written.
void Store(ir::Builder& builder, const Place& place, ir::Value value);

}  // namespace refract::opencl
