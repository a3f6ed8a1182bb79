// Puts a draw together from what the user said and gave.
#pragma once

#include <span>

#include "host/arguments.h"
#include "host/draw_call.h"
#include "refract/compiler.h"
#include "runtime/device.h"

namespace refract::host {

// Returns all of the draw but its shaders. `stages` has the vertex stage, and then any fragment
// stage. Throws a UsageError if the draw would read past the end of a buffer, or if its state does
// not suit its frames or its shaders.
runtime::Drawing PlanDrawing(const DrawCall& call, std::span<const Result> stages,
                             const Arguments& arguments);

}  // namespace refract::host
