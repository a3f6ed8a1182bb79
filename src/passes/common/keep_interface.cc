#include "passes/common/keep_interface.h"

#include <algorithm>
#include <vector>

#include "ir/rewrite.h"

namespace refract::passes {
namespace {

void KeepInterfaceOf(ir::Module& module, ir::EntryPoint& entry, const ir::CallGraph::Uses& before,
                     const ir::CallGraph::Uses& after, bool can_omit_resources) {
  Builder builder(module, module[entry.function]);
  builder.MoveToStart(ir::Function::body());
  builder.SetSpan(module[entry.function].span);
  const auto is_lost = [&](GlobalId id) {
    return id && !std::binary_search(after.globals.begin(), after.globals.end(), id);
  };
  for (ir::Argument& argument : entry.arguments) {
    argument.is_dead = is_lost(argument.value.global());
    if (argument.is_dead && !can_omit_resources) builder.Emit(Op::kLet, {argument.value});
  }
  for (const GlobalId id : before.globals) {
    if (!is_lost(id)) continue;
    const ir::Type pointer = builder.TypeInfo(id);
    if (pointer.space == Space::kInput) builder.Load(id);
    if (pointer.space == Space::kOutput) builder.Store(id, module.Zero(pointer.element));
  }
  if (before.ops.Has(Op::kSampleIndex) && !after.ops.Has(Op::kSampleIndex))
    builder.Emit(Op::kSampleIndex);
}

}  // namespace

void KeepInterface(ir::Module& module, std::span<const ir::CallGraph::Uses> before,
                   const Options& options) {
  const bool can_omit = options.target == Target::kSpirv ||
                        options.target == Target::kSpirvAssembly || options.target == Target::kMsl;
  const std::vector<ir::CallGraph::Uses> after = ir::CallGraph(module).OfEntryPoints();
  for (size_t index = 0; index < after.size(); ++index)
    KeepInterfaceOf(module, module.entry_points[index], before[index], after[index], can_omit);
  ir::Prune(module);
}

}  // namespace refract::passes
