#pragma once

#include "backend/c_family/plan.h"
#include "ir/module.h"

namespace refract::c_family {

// Runs the last passes, which both text targets share, and completes the plan. Every op must
// already be one that the target has.
void FinishLegalizing(ir::Module& module, Plan& plan);

}  // namespace refract::c_family
