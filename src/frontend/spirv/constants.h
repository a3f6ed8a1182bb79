#pragma once

#include "frontend/spirv/context.h"

namespace refract::spirv_reader {

// Evaluates a constant into Context::constants.
//
// A specialization constant can size any array, in a buffer too, and the IR's overrides cannot. So
// it gets the host's value here, and is then a constant like any other. The module still lists it
// as an override, for reflection and so that the host's names and values are checked.
void DeclareConstant(Context& context, const Instruction& inst);

}  // namespace refract::spirv_reader
