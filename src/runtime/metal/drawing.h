#pragma once

#include "runtime/device.h"
#include "runtime/metal/context.h"

namespace refract::runtime::metal {

// Makes a render pipeline for the drawing, and records one pass. `context` must belong to `device`.
void Draw(Device& device, Context& context, Drawing drawing);

}  // namespace refract::runtime::metal
