// This folder is the back end for the Metal Shading Language. Start at kSteps in msl.cc, which
// lists the passes in order, and then read dialect.h, which tells the shared printer how to spell
// MSL. docs/msl-output.md describes the output.
#pragma once

#include "backend/common/back_end.h"

namespace refract::msl {

extern const BackEnd kBackEnd;

}  // namespace refract::msl
