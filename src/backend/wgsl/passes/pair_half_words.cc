#include "backend/wgsl/passes/pair_half_words.h"

#include <cstdint>
#include <vector>

#include "backend/wgsl/passes/declare_atomics.h"
#include "base/error.h"
#include "ir/rewrite.h"
#include "ir/subgroup_matrix.h"
#include "passes/legalize/widen_narrow_integers.h"
#include "passes/pointers/rewrite/word_memory.h"

namespace refract::wgsl_writer {
namespace {

constexpr uint32_t kHalfSize = 2;

TypeId PairsFor(ir::Module& module, const ir::Type& halves, Span span) {
  if (!halves.override_count) return module.types.Array(ir::kU32, (halves.count + 1) / 2);
  const TypeId type = module.TypeOf(halves.override_count);
  const Value rounded_up =
      module.Expression(Op::kAdd, type, {halves.override_count, module.Integer(type, 1)}, span);
  return module.types.OverrideSizedArray(
      ir::kU32, module.Expression(Op::kDiv, type, {rounded_up, module.Integer(type, 2)}, span));
}

// Replaces a load or a store whose pointer is that access.
void RewriteTransfer(Builder& b, InstId inst, InstId access) {
  ir::Function& function = b.function();
  passes::pointers::WordMemory memory(b, function.operand(access, 0));
  const auto offset =
      passes::pointers::ByteOffset().Plus(b, function.operand(access, 1), kHalfSize);
  if (function.op(inst) == Op::kLoad)
    return function.Replace(inst, memory.Load(ir::kU16, offset, kHalfSize));
  memory.Store(function.operand(inst, 1), offset, kHalfSize);
  function.Remove(inst);
}

void Rewrite(ir::Module& module, ir::Function& function, const IdMap<GlobalId, bool>& is_paired) {
  const auto takes_buffer = [&](InstId inst) {
    const GlobalId global = function.operand(inst, 0).global();
    return global && is_paired.Get(global);
  };
  constexpr ir::OpSet kUses = ir::kMatrixTransfers | ir::OpSet{Op::kLoad, Op::kStore, Op::kAccess,
                                                               Op::kLet, Op::kArrayLength};
  std::vector<InstId> accesses;
  ir::ForEach(module, function, kUses, [&](Builder& b, InstId inst) {
    const Op op = function.op(inst);
    const Value subject = function.operand(inst, 0);
    if (function.Is(subject, Op::kAccess) && takes_buffer(subject.inst()))
      return RewriteTransfer(b, inst, subject.inst());
    if (!takes_buffer(inst)) return;
    if (op == Op::kAccess) {
      accesses.push_back(inst);
    } else if (op == Op::kLet) {
      function.SetType(inst, b.TypeOf(subject));
    } else if (op == Op::kArrayLength) {
      function.Rewrite(inst, Op::kMul, {b.Emit(op, {subject}), b.U32(2)});
    } else {
      Refuse(b.span(),
             "WGSL output cannot keep a subgroup matrix in a 'buffer' if the module enables 'f16'");
    }
  });
  for (const InstId access : accesses) function.Remove(access);
}

}  // namespace

void PairHalfWords(ir::Module& module) {
  IdMap<GlobalId, bool> is_paired;
  bool any = false;
  for (const GlobalId id : module.globals) {
    ir::Global& global = module[id];
    const ir::Type type = module.types[module.types.Pointee(global.type)];
    if (!type.is_array() || type.element != ir::kU16) continue;
    global.type = module.types.WithPointee(global.type, PairsFor(module, type, global.span));
    any = is_paired[id] = true;
  }
  if (!any) return;
  for (const FunctionId id : module.functions) Rewrite(module, module[id], is_paired);
  passes::WidenNarrowIntegers(module, {.features = {Feature::kInt8}});
  DeclareAtomics(module);  // RestoreUniformLoads must see the final types.
}

}  // namespace refract::wgsl_writer
