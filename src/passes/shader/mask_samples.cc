#include "passes/shader/mask_samples.h"

#include <cstdint>

#include "ir/rewrite.h"

namespace refract::passes {
namespace {

void MaskEntryPoint(ir::Module& module, ir::Function& function, ir::Value mask) {
  bool has_own_mask = false;
  ir::ForEach(module, function, {ir::Op::kStore}, [&](ir::Builder& builder, ir::InstId store) {
    const ir::GlobalId output = function.operand(store, 0).global();
    if (!output || module[output].varying.role != ir::OutputRole::kSampleMask) return;
    function.SetOperand(store, 1, builder.Emit(ir::Op::kAnd, {function.operand(store, 1), mask}));
    has_own_mask = true;
  });
  if (has_own_mask) return;

  const ir::GlobalId output =
      module.AddGlobal({.name = module.names.Intern("sample_mask"),
                        .type = module.types.Pointer(ir::Space::kOutput, ir::kU32),
                        .varying = {.role = ir::OutputRole::kSampleMask}});
  ir::Builder builder(module, function);
  builder.MoveToStart(ir::Function::body());
  builder.Store(output, mask);
}

}  // namespace

void MaskSamples(ir::Module& module, const Options& options) {
  if (options.sample_mask == UINT32_MAX) return;
  for (const ir::EntryPoint& entry : module.entry_points) {
    if (entry.stage != Stage::kFragment) continue;
    MaskEntryPoint(module, module[entry.function], module.U32(options.sample_mask));
  }
}

}  // namespace refract::passes
