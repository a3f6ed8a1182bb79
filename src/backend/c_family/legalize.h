#pragma once

#include "backend/c_family/plan.h"
#include "ir/module.h"

namespace refract::c_family {

// The passes with which both text targets end, once every op is one that the target has. Completes
// the plan.
void FinishLegalizing(ir::Module& module, Plan& plan);

}  // namespace refract::c_family
