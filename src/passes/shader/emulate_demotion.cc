#include "passes/shader/emulate_demotion.h"

#include "ir/rewrite.h"
#include "passes/shader/suppress_writes.h"

namespace refract::passes {
namespace {

void KillOnReturn(ir::Module& module, ir::Function& function, Value discarded) {
  const auto kill = [&](Builder& builder) {
    builder.IfThen(builder.Load(discarded), [&] { builder.Emit(Op::kDiscard); });
  };
  ir::ForEach(module, function, {Op::kReturn}, [&](Builder& builder, InstId) { kill(builder); });
  if (function.IsTerminated(ir::Function::body())) return;
  Builder builder(module, function);
  kill(builder);
}

}  // namespace

void EmulateDemotion(ir::Module& module) {
  const auto [discarded, shaders] =
      SuppressWritesOnceDiscarded(module, [](const auto&) { return true; });
  ir::ForEach(module, {Op::kDiscard},
              [](Builder& builder, InstId inst) { builder.function().Remove(inst); });
  for (const ir::FunctionId shader : shaders) KillOnReturn(module, module[shader], discarded);
}

}  // namespace refract::passes
