#pragma once

#include <CL/cl.h>

#include <string>

namespace refract::runtime::opencl {

// Such as "CL_INVALID_VALUE".
std::string ErrorName(cl_int code);

}  // namespace refract::runtime::opencl
