#pragma once

#include "ir/pass.h"

namespace refract::wgsl_writer {

// Push constants may hold arrays, and WGSL's immediate data may not. So each array there becomes a
// struct with a member for each element. To index one at run time, we first load it as an array.
//
//   Before:  %p: ptr<immediate, f32, read> = access @weights, %i
//            %weight: f32 = load %p
//
//   After:   %all: array<f32, 2> = construct <load member 0>, <load member 1>
//            %weight: f32 = extract %all, %i
//
// Guarantees: the layout is unchanged.
void FlattenImmediates(ir::Module& module);
inline constexpr ir::Pass kFlattenImmediates = {
    .name = "flatten_immediates",
    .run = FlattenImmediates,
    .needs_no = ir::kPointerArguments | ir::kPointerLets,
    .adds = ir::kIndexedValues};

}  // namespace refract::wgsl_writer
