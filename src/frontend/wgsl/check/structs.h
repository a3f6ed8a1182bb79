#pragma once

#include "frontend/wgsl/check/context.h"

namespace refract::wgsl {

// Checks the members and their attributes, and lays them out.
TypeId CheckStruct(Context& context, const Declaration& declaration);

}  // namespace refract::wgsl
