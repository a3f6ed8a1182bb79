#include "passes/shader/suppress_writes.h"

#include "ir/op_table.h"
#include "ir/queries.h"
#include "ir/rewrite.h"

namespace refract::passes {
namespace {

constexpr ir::OpSet kWrites =
    ir::OpSet{Op::kStore, Op::kTextureStore} | (ir::kAtomicOps - ir::OpSet{Op::kAtomicLoad});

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

}  // namespace

Suppression SuppressWritesOnceDiscarded(
    ir::Module& module, absl::FunctionRef<bool(const ir::CallGraph::Uses&)> is_wanted) {
  if (!ir::MayUse(module, {Op::kDiscard})) return {};
  ir::CallGraph graph(module);
  std::vector<ir::FunctionId> shaders;
  const std::vector<ir::CallGraph::Uses> uses = graph.OfEntryPoints();
  for (size_t i = 0; i < uses.size(); ++i) {
    if (!uses[i].ops.Has(Op::kDiscard) || !is_wanted(uses[i])) continue;
    shaders.push_back(module.entry_points[i].function);
  }
  if (shaders.empty()) return {};

  const Value discarded =
      module.AddGlobal({.name = module.names.InternOwn("discarded"),
                        .type = module.types.Pointer(ir::Space::kPrivate, ir::kBool),
                        .initializer = module.Bool(false)});
  for (const ir::FunctionId id : graph.From(shaders).functions) {
    ir::ForEach(module, module[id], kWrites,
                [&](Builder& builder, InstId inst) { SuppressWrite(builder, inst, discarded); });
    ir::ForEach(module, module[id], {Op::kDiscard},
                [&](Builder& builder, InstId) { builder.Store(discarded, module.Bool(true)); });
  }
  return {discarded, shaders};
}

}  // namespace refract::passes
