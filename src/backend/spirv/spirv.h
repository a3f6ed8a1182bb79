// The Vulkan SPIR-V back end. Start at kSteps in spirv.cc, which lists the passes in order, and
// then read Write, which prints the result through function_writer.h and declarations.h.
// docs/vulkan.md says what the output asks of a host.
#pragma once

#include "backend/common/back_end.h"

namespace refract::spirv {

extern const BackEnd kBackEnd;

}  // namespace refract::spirv
