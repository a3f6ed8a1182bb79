// Helpers for writing and running passes.
#pragma once

#include "base/id.h"
#include "ir/builder.h"
#include "ir/op_table.h"
#include "ir/pass.h"

namespace refract::ir {

// Calls `rewrite(builder, inst)` for each instruction that is one of `ops`, in no particular order,
// with the builder just before it. Instructions added meanwhile are not visited. It costs nothing
// on a function that lacks those ops.
template <typename Rewrite>
void ForEach(Module& module, Function& function, const OpSet& ops, Rewrite&& rewrite) {
  if (!function.MayUse(ops)) return;
  Builder builder(module, function);
  for (uint32_t index = 0, count = function.inst_count(); index < count; ++index) {
    const InstId inst(index);
    if (!ops.Has(function.op(inst)) || !function.parent(inst)) continue;
    builder.MoveBefore(inst);
    rewrite(builder, inst);
  }
}

// Does the same for every function in the module, except functions that `rewrite` adds.
template <typename Rewrite>
void ForEach(Module& module, const OpSet& ops, Rewrite&& rewrite) {
  for (size_t index = 0, count = module.functions.size(); index < count; ++index) {
    ForEach(module, module[module.functions[index]], ops, rewrite);
  }
}

// Copies a block's instructions, and what they nest, to the builder's position. `source` may be the
// builder's own function. `copies` maps each instruction to its copy; seed it to substitute values
// that are defined outside the block.
void CloneBlock(Builder& builder, const Function& source, BlockId block,
                IdMap<InstId, Value>& copies);

// Removes the functions and globals that no entry point uses, and puts callees before callers.
void Prune(Module& module);
inline constexpr Pass kPrune = {.name = "prune", .run = Prune, .clears = kUnpruned};

}  // namespace refract::ir
