// This folder is the back end for HLSL 2021, as DXC compiles it for Direct3D 12. Start at kSteps in
// hlsl.cc, which lists the passes in order, and then read dialect.h, which tells the shared printer
// how to spell HLSL. docs/hlsl.md describes the output.
#pragma once

#include "backend/common/back_end.h"

namespace refract::hlsl {

extern const BackEnd kBackEnd;

}  // namespace refract::hlsl
