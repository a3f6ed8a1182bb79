#include "passes/shader/clamp_depth.h"

#include "ir/rewrite.h"

namespace refract::passes {
namespace {

ir::GlobalId AddRange(ir::Module& module, Binding binding, Span span) {
  const ir::TypeId bounds = module.types.Vector(ir::kF32, 2);
  return module.AddGlobal(
      {.name = module.names.InternOwn("viewport.depth_range"),
       .span = span,
       .type = module.types.Pointer(ir::Space::kUniform, bounds, ir::Access::kRead),
       .binding = binding});
}

}  // namespace

void ClampDepth(ir::Module& module, const Options& options) {
  const std::optional<Binding> range = options.depth_range;
  ir::GlobalId variable;
  const auto clamp = [&](ir::Builder& builder, ir::InstId store) {
    ir::Function& function = builder.function();
    const ir::GlobalId output = function.operand(store, 0).global();
    if (!output || !IsDepth(module[output].varying.role)) return;
    const Value depth = function.operand(store, 1);
    if (!range) return function.SetOperand(store, 1, builder.Emit(Op::kSaturate, {depth}));
    if (!variable) variable = AddRange(module, *range, module[output].span);
    const Value bounds = builder.Load(variable);
    function.SetOperand(
        store, 1,
        builder.Emit(Op::kClamp, {depth, builder.Extract(bounds, 0), builder.Extract(bounds, 1)}));
  };
  for (const ir::EntryPoint& entry : module.entry_points) {
    if (entry.stage == Stage::kFragment) {
      ir::ForEach(module, module[entry.function], {Op::kStore}, clamp);
    }
  }
}

}  // namespace refract::passes
