// This folder is the back end for OpenCL C. Start at kSteps in opencl.cc, which lists the passes in
// order, and then read dialect.h, which tells the shared printer how to spell OpenCL C.
// docs/opencl-output.md describes the output.
#pragma once

#include "backend/common/back_end.h"

namespace refract::opencl {

extern const BackEnd kBackEnd;

}  // namespace refract::opencl
