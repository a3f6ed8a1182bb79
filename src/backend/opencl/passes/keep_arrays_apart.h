#pragma once

#include "backend/text/plan.h"
#include "ir/module.h"

namespace refract::opencl {

// When NVIDIA's compiler inlines a function, it lets private arrays share memory if it finds that
// their lives do not overlap. It can miss the life of one that is reached through a pointer which
// also leads to another. So a function that makes such a pointer is marked never to be inlined.
void KeepArraysApart(const ir::Module& module, text::Plan& plan);

}  // namespace refract::opencl
