#pragma once

#include <string>

#include "backend/text/spelling.h"
#include "ir/module.h"

namespace refract::msl {

// How MSL writes each op that it has.
extern const ir::OpTable<text::Spelling> kSpellings;

// Returns Metal's name for the OpenCL C builtin that the function implements, or an empty string if
// Metal has none that means exactly the same.
std::string BuiltinName(const ir::Module& module, const ir::Function& function);
// Like BuiltinName, but also names the functions of metal::precise, whose results may differ from
// those of our library.
std::string PreciseBuiltinName(const ir::Module& module, const ir::Function& function);

}  // namespace refract::msl
