#include "backend/wgsl/passes/keep_floats_exact.h"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "backend/text/passes/polyfills.h"
#include "ir/analysis.h"
#include "ir/rewrite.h"
#include "passes/workarounds/never.h"

namespace refract::wgsl_writer {
namespace {

void SetAtStartOfKernels(ir::Module& module, GlobalId never) {
  const std::vector<ir::CallGraph::Uses> uses = ir::CallGraph(module).OfEntryPoints();
  for (size_t index = 0; index < uses.size(); ++index) {
    if (std::ranges::count(uses[index].globals, never) == 0) continue;
    Builder b(module, module[module.entry_points[index].function]);
    const Value condition = workarounds::EmitNever(b);
    b.function().SetName(condition.inst(), {});
    b.MoveAfter(condition.inst());
    b.Store(never, condition);
  }
}

}  // namespace

void KeepFloatsExact(ir::Module& module) {
  GlobalId never;
  text::Polyfills polyfills;
  constexpr ir::OpSet kRounded = {Op::kAdd, Op::kSub, Op::kMul, Op::kDiv, Op::kFma};
  ir::ForEach(module, kRounded, [&](Builder& b, InstId inst) {
    ir::Function& function = b.function();
    const ir::Inst record = function[inst];
    if (!Has(record.flags, Flags::kPrecise) || !module.types[record.type].of_floats()) return;
    if (!never) {
      never = module.AddGlobal({.name = module.names.Intern("never"),
                                .type = module.types.Pointer(Space::kPrivate, ir::kBool)});
    }
    function.Rewrite(inst, Op::kLet, {b.Emit(record.op, function.operands(inst), record.flags)});
    polyfills.Replace(b, inst, "exact", {"x"}, [&](Builder& body, Values x) {
      return body.Emit(Op::kSelect, {body.Load(never), body.Like(x[0], 3), x[0]});
    });
  });
  if (never) SetAtStartOfKernels(module, never);
}

}  // namespace refract::wgsl_writer
