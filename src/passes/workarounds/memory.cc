#include "passes/workarounds/memory.h"

#include <algorithm>

#include "ir/analysis.h"
#include "ir/queries.h"
#include "ir/rewrite.h"
#include "passes/common/stages.h"
#include "passes/workarounds/never.h"

namespace refract::workarounds {
namespace {

// Returns a u32 of 0 that seems to differ between invocations. It goes at the function's start, and
// the builder is left after it.
Value EmitDivergentZero(Builder& b, Stage stage, const Options& options) {
  if (stage == Stage::kCompute) {
    const Value never = EmitNever(b);
    b.MoveAfter(never.inst());
    // We prefer the subgroup lane, because the local index is a constant in a workgroup of one
    // invocation.
    const Op varying =
        options.features.Has(Feature::kSubgroups) ? Op::kSubgroupLane : Op::kLocalIndex;
    return b.Emit(Op::kSelect, {never, b.Emit(varying), b.U32(0)});
  }
  // A position is never a NaN, and no draw has both of its indices at their largest.
  b.MoveToStart(ir::Function::body());
  const Value varying =
      stage == Stage::kVertex
          ? b.Emit(Op::kAnd, {b.Emit(Op::kVertexIndex), b.Emit(Op::kInstanceIndex)})
          : b.Bitcast(ir::kU32, b.Extract(b.Emit(Op::kFragmentPosition), 0));
  return b.Convert(ir::kU32, b.Emit(Op::kEq, {varying, b.U32(UINT32_MAX)}));
}

}  // namespace

void LoadWholeUniformVectors(ir::Module& module) {
  const auto is_uniform = [&](ir::GlobalId id) {
    return module.types[module[id].type].space == ir::Space::kUniform;
  };
  if (std::ranges::none_of(module.globals, is_uniform)) return;
  ir::ForEach(module, {Op::kLoad}, [](Builder& b, InstId load) {
    ir::Function& function = b.function();
    const Value lane = ir::LookThrough(function, function.operand(load, 0));
    if (!function.Is(lane, Op::kAccess)) return;
    const Value vector = function.operand(lane.inst(), 0);
    const ir::Type pointer = b.TypeInfo(vector);
    if (pointer.space != ir::Space::kUniform || !b.types()[pointer.element].is_vector()) return;
    function.Replace(load,
                     b.Emit(Op::kExtract, {b.Load(vector), function.operand(lane.inst(), 1)}));
  });
}

void ExchangeInsteadOfStoring(ir::Module& module) {
  ir::ForEach(module, {Op::kAtomicStore}, [](Builder& b, InstId store) {
    ir::Function& function = b.function();
    if (b.TypeInfo(function.operand(store, 0)).space != ir::Space::kWorkgroup) return;
    b.Emit(Op::kAtomicExchange, function.operands(store), function[store].flags);
    function.Remove(store);
  });
}

void MakeAddressesDivergent(ir::Module& module, const Options& options) {
  if (!ir::MayUse(module, {Op::kIntegerToPointer})) return;
  const IdMap<ir::FunctionId, Stage> stages = passes::FindStages(module);
  for (const ir::FunctionId id : module.functions) {
    ir::Function& function = module[id];
    Value zero;
    ir::ForEach(module, function, {Op::kIntegerToPointer}, [&](Builder& b, InstId inst) {
      if (!zero) {
        const Value word = EmitDivergentZero(b, stages.Get(id), options);
        const ir::TypeId type = b.TypeOf(function.operand(inst, 0));
        zero =
            b.Named("divergent_zero", type == ir::kU64 ? b.Convert(type, word) : b.Splat(word, 2));
        b.MoveBefore(inst);
      }
      function.SetOperand(inst, 0, b.Emit(Op::kAdd, {function.operand(inst, 0), zero}));
    });
  }
}

}  // namespace refract::workarounds
