#pragma once

#include "ir/builder.h"
#include "ir/ops/formula.h"

namespace refract::workarounds {

// Applies `change` to the bits of each lane of an f16 scalar or vector. `change` receives a u32
// that holds the lane twice, because a device with f16 need not have 16-bit integers.
template <typename Change>
ir::Value ChangeBitsOfHalves(ir::Builder& b, ir::Value halves, Change change) {
  return ir::Formula(b).Build(b.TypeOf(halves), [&](uint32_t lane) {
    const ir::Value half = b.TypeInfo(halves).is_vector() ? b.Extract(halves, lane) : halves;
    const ir::Value word = change(b.Bitcast(ir::kU32, b.Splat(half, 2)));
    return b.Extract(b.Bitcast(b.types().Vector(ir::kF16, 2), word), 0);
  });
}

}  // namespace refract::workarounds
