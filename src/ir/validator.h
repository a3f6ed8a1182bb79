#pragma once

#include <string>

#include "ir/module.h"

namespace refract::ir {

// Describes the first way in which the module breaks the rules of op.h and module.h, and shows the
// function at fault. Empty if there is none. It may intern types, and changes nothing else.
std::string Validate(Module& module);

}  // namespace refract::ir
