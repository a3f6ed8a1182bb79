#pragma once

#include "ir/pass.h"

namespace refract::glsl {

// OpenGL has no groups, but a table each for uniform blocks, storage blocks, textures and images.
// A resource gets the number that the options ask for, or else the next free one in its table, as
// slot_table.h describes. Samplers have no table: see combine_samplers.h.
//
//   Before:  entry compute @main {        After:  entry compute @main {
//              @params                              @params in uniform_block 0
//              @picture                             @picture in texture_unit 0
//              @data                                @data in storage_block 0
//
// Guarantees: each buffer's and texture's global has its number as its binding, in group 0.
void AssignSlots(ir::Module& module, const Options& options);
inline constexpr ir::Pass kAssignSlots = {.name = "assign_gl_slots",
                                          .run = AssignSlots,
                                          .needs_no = ir::kUnpruned,
                                          .clears = ir::kUnplacedArguments};

}  // namespace refract::glsl
