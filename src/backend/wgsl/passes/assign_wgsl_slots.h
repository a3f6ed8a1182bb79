#pragma once

#include "ir/pass.h"

namespace refract::wgsl_writer {

// A resource keeps its @group and @binding, unless the options remap them.
//
//   Before:  entry fragment @f {        After:  entry fragment @f {
//              @map                               @map in descriptor 2
//              @map_sampler                       @map_sampler in descriptor 502
//
// In SPIR-V one binding can hold a texture with its sampler, or an array of descriptors, and in
// WGSL it holds one resource. So a combined sampler's binding is 500 higher, and each element's is
// 30 higher than the one before. That way, two modules that share a pipeline layout still agree. If
// another resource has that binding, the next free one is used.
void AssignWgslSlots(ir::Module& module, const Options& options);
inline constexpr ir::Pass kAssignWgslSlots = {
    .name = "assign_wgsl_slots", .run = AssignWgslSlots, .clears = ir::kUnplacedArguments};

}  // namespace refract::wgsl_writer
