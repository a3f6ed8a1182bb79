#pragma once

#include "ir/pass.h"

namespace refract::msl {

// A Metal grid starts at zero, so the host passes OpenCL's global offset and the kernel adds it.
//
//   Before:  %id: vec3<u32> = offset_global_id     After:  %base: vec3<u32> = global_id
//                                                          %offset: vec3<u32> = global_offset
//                                                          %id: vec3<u32> = add %base, %offset
//
// Guarantees: no offset_global_id remains; where one lane is wanted, only that lane is added.
void AddGlobalOffset(ir::Module& module);
inline constexpr ir::Pass kAddGlobalOffset = {
    .name = "add_global_offset", .run = AddGlobalOffset, .clears = ir::kLaunchQueries};

// With Options::msl_zero_global_offset, the host promises an offset of zero, and passes none.
//
//   Before:  %id: vec3<u32> = offset_global_id     After:  %id: vec3<u32> = global_id
void DropGlobalOffset(ir::Module& module);
inline constexpr ir::Pass kDropGlobalOffset = {.name = "drop_global_offset",
                                               .run = DropGlobalOffset};

}  // namespace refract::msl
