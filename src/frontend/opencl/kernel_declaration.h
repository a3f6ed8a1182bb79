#pragma once

#include <vector>

#include "frontend/opencl/linker.h"
#include "frontend/parsed_program.h"

namespace refract::opencl {

// Describes each kernel with the strings and qualifiers that clGetKernelInfo and clGetKernelArgInfo
// return.
std::vector<KernelDeclaration> DescribeKernels(const Linker& linker);

}  // namespace refract::opencl
