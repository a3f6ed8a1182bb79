#include "passes/shader/emulate_demotion.h"

#include "ir/rewrite.h"
#include "passes/shader/suppress_writes.h"

namespace refract::passes {

void DiscardOnReturn(ir::Module& module, ir::Function& function,
                     absl::FunctionRef<Value(Builder&)> condition) {
  const auto kill = [&](Builder& builder) {
    builder.IfThen(condition(builder), [&] { builder.Emit(Op::kDiscard); });
  };
  ir::ForEach(module, function, {Op::kReturn}, [&](Builder& builder, InstId) { kill(builder); });
  if (function.IsTerminated(ir::Function::body())) return;
  Builder builder(module, function);
  kill(builder);
}

void EmulateDemotion(ir::Module& module) {
  const auto [discarded, shaders] =
      SuppressWritesOnceDiscarded(module, [](const auto&) { return true; });
  ir::ForEach(module, {Op::kDiscard},
              [](Builder& builder, InstId inst) { builder.function().Remove(inst); });
  const auto was_discarded = [flag = discarded](Builder& builder) { return builder.Load(flag); };
  for (const ir::FunctionId shader : shaders)
    DiscardOnReturn(module, module[shader], was_discarded);
}

}  // namespace refract::passes
