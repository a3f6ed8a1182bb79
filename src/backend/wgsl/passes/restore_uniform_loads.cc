#include "backend/wgsl/passes/restore_uniform_loads.h"

#include <algorithm>
#include <vector>

#include "backend/text/passes/polyfills.h"
#include "ir/rewrite.h"
#include "passes/workarounds/webgpu_rows.h"

namespace refract::wgsl_writer {
namespace {

// Returns the barrier that ends the workgroupUniformLoad which this one starts, if it starts one.
InstId FindClosingBarrier(const ir::Function& function, InstId first) {
  for (InstId inst = function.next(first);
       inst && function.span_of(inst) == function.span_of(first); inst = function.next(inst)) {
    if (function.op(inst) == Op::kBarrier) return inst;
  }
  return {};
}

// There are several if the builtin reads a view of a `buffer`, and they may be in loops.
std::vector<InstId> FindLoadsBetween(const Builder& builder, InstId first, InstId second) {
  const ir::Function& function = builder.function();
  std::vector<InstId> loads;
  const auto note = [&](InstId inst) {
    if ((function.op(inst) == Op::kLoad || function.op(inst) == Op::kAtomicLoad) &&
        builder.TypeInfo(function.operand(inst, 0)).space == Space::kWorkgroup) {
      loads.push_back(inst);
    }
  };
  for (InstId inst = function.next(first); inst != second; inst = function.next(inst)) {
    note(inst);
    for (const ir::BlockId block : function.blocks(inst)) {
      for (const InstId inner : function.AllInsts(block)) note(inner);
    }
  }
  return loads;
}

}  // namespace

void RestoreUniformLoads(ir::Module& module, const Options& options) {
  const bool takes_atomics = !IsOn(workarounds::kUniformAtomicLoads, options);
  ir::ForEach(module, {Op::kBarrier}, [&](Builder& builder, InstId first) {
    ir::Function& function = builder.function();
    const InstId second = FindClosingBarrier(function, first);
    if (!second) return;
    const std::vector<InstId> loads = FindLoadsBetween(builder, first, second);
    const auto is_atomic = [&](InstId load) { return function.op(load) == Op::kAtomicLoad; };
    if (loads.empty() || (!takes_atomics && std::ranges::any_of(loads, is_atomic))) return;
    for (const InstId load : loads) {
      builder.MoveBefore(load);
      function.Replace(load, text::CallIntrinsic(builder, "workgroupUniformLoad($0)",
                                                 function[load].type, {function.operand(load, 0)}));
    }
    function.Remove(first);
    function.Remove(second);
  });
}

}  // namespace refract::wgsl_writer
