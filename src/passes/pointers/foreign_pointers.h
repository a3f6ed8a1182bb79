#pragma once

#include "passes/pointers/points_to.h"

namespace refract::passes::pointers {

// With descriptors a pointer means something only within the launch that made it. This refuses each
// use of one that the host or an earlier launch left in memory. Pointers among the program-scope
// variables do last, so it also refuses to leave any other there for another kernel to find.
void RefuseForeignPointers(const Module& module, PlainTypes& plain, RawPointers& raw,
                           const PointsTo& points_to, const PointerOptions& options);

[[noreturn]] void RefuseForeignPointer(Span use);

}  // namespace refract::passes::pointers
