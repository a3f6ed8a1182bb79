#pragma once

#include "ir/pass.h"

namespace refract::spirv {

// vload_half and vstore_half must keep subnormals and round to nearest, which Vulkan's conversions
// need not do, so our library converts with integer arithmetic. On a device whose conversions are
// known to be exact, this pass uses those instead.
//
//   Before:  %x: f32 = call @decode_half_u16, %bits
//
//   After:   %half: f16 = bitcast %bits
//            %x: f32 = convert %half
void UseHalfConversions(ir::Module& module);
inline constexpr ir::Pass kUseHalfConversions = {
    .name = "use_half_conversions", .run = UseHalfConversions, .adds = ir::kUnpruned};

// The condition of its step.
bool IfHalvesConvertExactly(const ir::Module& module, const Options& options);

}  // namespace refract::spirv
