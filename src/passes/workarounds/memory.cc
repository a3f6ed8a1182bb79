#include "passes/workarounds/memory.h"

#include <algorithm>

#include "ir/analysis.h"
#include "ir/rewrite.h"
#include "passes/workarounds/never.h"

namespace refract::workarounds {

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
  // We prefer the subgroup lane, because the local index is a constant in a workgroup of one
  // invocation.
  const Op varying =
      options.features.Has(Feature::kSubgroups) ? Op::kSubgroupLane : Op::kLocalIndex;
  for (const ir::FunctionId id : module.functions) {
    ir::Function& function = module[id];
    Value zero;
    ir::ForEach(module, function, {Op::kIntegerToPointer}, [&](Builder& b, InstId inst) {
      if (!zero) {
        const Value never = EmitNever(b);
        b.MoveAfter(never.inst());
        const Value word = b.Emit(Op::kSelect, {never, b.Emit(varying), b.U32(0)});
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
