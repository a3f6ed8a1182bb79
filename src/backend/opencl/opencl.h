// The back end for OpenCL C. docs/opencl-output.md describes what it writes.
#pragma once

#include "backend/common/back_end.h"

namespace refract::opencl {

extern const BackEnd kBackEnd;

}  // namespace refract::opencl
