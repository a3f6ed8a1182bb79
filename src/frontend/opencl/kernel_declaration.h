#pragma once

#include <vector>

#include "frontend/opencl/linker.h"
#include "frontend/parsed_program.h"

namespace refract::opencl {

// In the words that the OpenCL API gives for clGetKernelInfo and clGetKernelArgInfo.
std::vector<KernelDeclaration> DescribeKernels(const Linker& linker);

}  // namespace refract::opencl
