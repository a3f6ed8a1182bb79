#pragma once

#include <span>
#include <vector>

#include "base/id.h"
#include "ir/module.h"

namespace refract::passes {

// Returns those of the workgroup `variables` whose first contents the entry point cannot see,
// because it overwrites them and passes a barrier before it does anything else with them:
//
//   sums[local_id.x] = x;                  // An array with one element for each invocation.
//   if local_id.x == 0 { total = y; }      // Any variable that is not an array.
//   workgroupBarrier();
//
// Every invocation reaches a barrier if any does, so by then all of the variable is written.
// Without the barrier, an invocation could read an element that its neighbour has yet to write.
//
// `is_used_by_callees` must hold for each variable that a function other than an entry point uses.
std::vector<GlobalId> FindOverwritten(const ir::Module& module, const ir::EntryPoint& entry,
                                      std::span<const GlobalId> variables,
                                      const IdMap<GlobalId, bool>& is_used_by_callees);

}  // namespace refract::passes
