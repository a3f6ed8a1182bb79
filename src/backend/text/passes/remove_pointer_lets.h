#pragma once

#include "ir/pass.h"

namespace refract::text {

// C has no pointer to a vector's lane, and a pointer to a packed member needs a cast. So we remove
// the lets that name pointers, and each use then prints the place that it reaches.
//
//   Before:  %p: ptr<function, f32> = let %lane        After:  store %lane, 1.0f
//            store %p, 1.0f
//
// Guarantees: no let gives a pointer, a texture or a sampler.
void RemovePointerLets(ir::Module& module);
inline constexpr ir::Pass kRemovePointerLets = {
    .name = "remove_pointer_lets", .run = RemovePointerLets, .clears = ir::kPointerLets};

}  // namespace refract::text
