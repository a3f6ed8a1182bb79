#pragma once

#include "frontend/wgsl/check/context.h"

namespace refract::wgsl {

// Checks `a = b`, or a compound assignment such as `a += b`.
void CheckAssignment(Context& context, const Statement& statement);
void CheckIncrement(Context& context, const Statement& statement);
void CheckPhonyAssignment(Context& context, const Statement& statement);

}  // namespace refract::wgsl
