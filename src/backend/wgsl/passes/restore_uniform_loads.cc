#include "backend/wgsl/passes/restore_uniform_loads.h"

#include "backend/text/passes/polyfills.h"
#include "ir/rewrite.h"
#include "passes/workarounds/webgpu_rows.h"

namespace refract::wgsl_writer {

void RestoreUniformLoads(ir::Module& module, const Options& options) {
  const bool takes_atomics = !IsOn(workarounds::kUniformAtomicLoads, options);
  ir::ForEach(module, {Op::kBarrier}, [&](Builder& builder, InstId first) {
    ir::Function& function = builder.function();
    const InstId load = function.next(first);
    if (!function.Is(load, Op::kLoad) && !(takes_atomics && function.Is(load, Op::kAtomicLoad)))
      return;
    const InstId second = function.next(load);
    if (!function.Is(second, Op::kBarrier) || function.span_of(load) != function.span_of(first)) {
      return;
    }
    function.Replace(load, text::CallIntrinsic(builder, "workgroupUniformLoad($0)",
                                               function[load].type, {function.operand(load, 0)}));
    function.Remove(first);
    function.Remove(second);
  });
}

}  // namespace refract::wgsl_writer
