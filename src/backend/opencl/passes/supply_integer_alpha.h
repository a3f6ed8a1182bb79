#pragma once

#include "ir/pass.h"

namespace refract::opencl {

// Reading an image without an alpha channel must give an alpha of 1, but PoCL gives 0 for integer
// formats. This pass supplies the 1.
//
//   Before:  %texel: vec4<u32> = texture_load %image
//
//   After:   %read: vec4<u32> = texture_load %image
//            %alpha: u32 = select (the order is CL_R or CL_RG), 1u, (extract %read, 3u)
//            %texel: vec4<u32> = insert %read, 3u, %alpha
void SupplyIntegerAlpha(ir::Module& module);
inline constexpr ir::Pass kSupplyIntegerAlpha = {"supply_integer_alpha", SupplyIntegerAlpha};

}  // namespace refract::opencl
