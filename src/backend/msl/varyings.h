#pragma once

#include "backend/c_family/program_printer.h"

namespace refract::msl {

// Gathers a vertex or fragment function's inputs in a [[stage_in]] struct, and its outputs in the
// struct that it returns. Sets the frame's head.
void BindVaryings(c_family::Context& context, const ir::EntryPoint& entry_point,
                  c_family::Frame& frame);

}  // namespace refract::msl
