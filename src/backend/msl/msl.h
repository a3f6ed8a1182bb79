// The back end for the Metal Shading Language. docs/msl-output.md describes what it writes.
#pragma once

#include "backend/common/back_end.h"

namespace refract::msl {

extern const BackEnd kBackEnd;

}  // namespace refract::msl
