#pragma once

#include "backend/text/context.h"

namespace refract::msl {

// Gathers a vertex or fragment function's inputs in a [[stage_in]] struct, and its outputs in the
// struct that it returns. Sets `frame.head`, the text before the function's name.
void BindVaryings(text::Context& context, const ir::EntryPoint& entry_point, text::Frame& frame);

}  // namespace refract::msl
