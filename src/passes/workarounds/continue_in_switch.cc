#include "passes/workarounds/continue_in_switch.h"

#include "ir/builder.h"

namespace refract::workarounds {

void ContinueAfterSwitches(ir::Module& module) {
  for (const FunctionId id : module.functions) {
    ir::Function& function = module[id];
    if (!function.MayUse({Op::kSwitch})) continue;
    Builder b(module, function);
    IdMap<InstId, Value> flags;  // By switch.
    // inst_count() grows as we go, so a new `continue` in an outer switch is rewritten in turn.
    for (uint32_t index = 0; index < function.inst_count(); ++index) {
      const InstId jump(index);
      if (function.op(jump) != Op::kContinue || !function.parent(jump)) continue;
      const InstId owner = function.Enclosing(jump, {Op::kSwitch, Op::kLoop});
      if (function.op(owner) != Op::kSwitch) continue;

      if (!flags.Get(owner)) {
        b.MoveBefore(owner);
        flags[owner] = b.Named("continues", b.Var(ir::kBool, module.Bool(false)));
        b.MoveAfter(owner);
        b.IfThen(b.Load(flags[owner]), [&] { b.Emit(Op::kContinue); });
      }
      b.MoveBefore(jump);
      b.Store(flags[owner], module.Bool(true));
      function.Rewrite(jump, Op::kBreak, {});
    }
  }
}

}  // namespace refract::workarounds
