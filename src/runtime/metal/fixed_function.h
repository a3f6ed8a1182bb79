// Gives Metal a draw's state.
#pragma once

#include "runtime/device.h"
#include "runtime/metal/api.h"
#include "runtime/metal/context.h"

namespace refract::runtime::metal {

mtl::PrimitiveType PrimitiveTypeOf(Topology topology);

void DescribeColor(mtl::RenderPipelineColorAttachmentDescriptor* color, const TexelFormat& format,
                   const ColorState& state);

// Sets all that is not part of the pipeline.
void EncodeState(const Context& context, mtl::RenderCommandEncoder* encoder,
                 const Drawing& drawing);

}  // namespace refract::runtime::metal
