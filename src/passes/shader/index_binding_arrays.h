#pragma once

#include "ir/pass.h"

namespace refract::passes {

// SPIR-V and MSL can index an array of textures or samplers, if the device has the feature
// `descriptor_indexing`. For any other target or device, a binding array becomes one global for
// each element, and an index that is known only at run time becomes a switch around each texture
// op.
//
//   Before:  %t: texture_2d<f32> = load (access checked @maps, %i)
//            %size: vec2<u32> = texture_size %t
//
//   After:   switch %i {
//              case 0u { store %size, (texture_size (load @maps_0)) }
//              default { store %size, (texture_size (load @maps_1)) }
//            }
//
// Requires:   only texture ops use an element that is chosen at run time.
// Guarantees: neighboring fragments may choose different elements, and still get the right level.
void IndexBindingArrays(ir::Module& module, const Options& options);
inline constexpr ir::Pass kIndexBindingArrays = {.name = "index_binding_arrays",
                                                 .run = IndexBindingArrays,
                                                 .needs_no = ir::kDescribedInterface,
                                                 .adds = ir::kForeignOps | ir::kPointerLets};

}  // namespace refract::passes
