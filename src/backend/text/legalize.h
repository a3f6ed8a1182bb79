#pragma once

#include "ir/module.h"

namespace refract::text {

// Runs the last passes, which both text targets share. Every op must
// already be one that the target has.
void FinishLegalizing(ir::Module& module);

}  // namespace refract::text
