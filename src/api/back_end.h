#pragma once

#include "backend/common/back_end.h"
#include "base/diagnostics.h"
#include "frontend/parsed_program.h"
#include "refract/compiler.h"

namespace refract {

const BackEnd& BackEndOf(Target target);

// Fills in the code, the reflection and the included files. It may throw a Refusal.
Status GenerateCode(ParsedProgram program, Options options, Diagnostics& diagnostics, Result& out);

}  // namespace refract
