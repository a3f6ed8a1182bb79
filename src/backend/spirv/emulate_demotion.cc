#include "backend/spirv/emulate_demotion.h"

#include <algorithm>
#include <vector>

#include "ir/analysis.h"
#include "ir/rewrite.h"

namespace refract::spirv {
namespace {

using ir::Builder;
using ir::InstId;
using ir::Op;
using ir::Value;

constexpr ir::OpSet kWrites = ir::OpSet{Op::kStore, Op::kTextureStore} |
                              ir::OpSet::Range(Op::kAtomicStore, Op::kAtomicCompareExchange);

void SuppressWrite(Builder& builder, InstId inst, Value discarded) {
  ir::Function& function = builder.function();
  const ir::Inst write = function[inst];
  const ir::ValueList operands = function.operands(inst);
  if (write.op != Op::kTextureStore && builder.TypeInfo(operands[0]).space != ir::Space::kStorage) {
    return;
  }
  const Value alive = builder.Emit(Op::kNot, {builder.Load(discarded)});
  if (write.type == ir::kVoid) {
    function.Place(inst, function.first_block(builder.If(alive)));
    return;
  }
  // A compare-exchange appears to succeed, so that a loop which retries it ends.
  const Value pretended =
      write.op == Op::kAtomicCompareExchange ? operands[1] : builder.module().Zero(write.type);
  const auto perform = [&] { return builder.Emit(write.op, operands, write.flags); };
  function.Replace(inst, builder.IfElse(alive, write.type, perform, [&] { return pretended; }));
}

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
  const auto discards = [&](ir::FunctionId id) { return module[id].MayUse({Op::kDiscard}); };
  if (std::ranges::none_of(module.functions, discards)) return;

  ir::CallGraph graph(module);
  std::vector<ir::FunctionId> roots;
  const std::vector<ir::CallGraph::Uses> uses = graph.OfEntryPoints();
  for (size_t i = 0; i < uses.size(); ++i) {
    if (uses[i].ops.Has(Op::kDiscard)) roots.push_back(module.entry_points[i].function);
  }

  const Value discarded =
      module.AddGlobal({.name = module.names.Intern("discarded"),
                        .type = module.types.Pointer(ir::Space::kPrivate, ir::kBool),
                        .initializer = module.Bool(false)});
  for (const ir::FunctionId id : graph.From(roots).functions) {
    ir::Function& function = module[id];
    ir::ForEach(module, function, kWrites,
                [&](Builder& builder, InstId inst) { SuppressWrite(builder, inst, discarded); });
    ir::ForEach(module, function, {Op::kDiscard}, [&](Builder&, InstId inst) {
      function.Rewrite(inst, Op::kStore, {discarded, module.Bool(true)});
    });
  }
  for (const ir::FunctionId root : roots) KillOnReturn(module, module[root], discarded);
}

}  // namespace refract::spirv
