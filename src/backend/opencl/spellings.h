#pragma once

#include "backend/text/spelling.h"

namespace refract::opencl {

// How OpenCL C writes each op that it has.
extern const ir::OpTable<text::Spelling> kSpellings;

}  // namespace refract::opencl
