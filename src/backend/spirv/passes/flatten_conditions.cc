#include "backend/spirv/passes/flatten_conditions.h"

#include "ir/op_table.h"
#include "ir/rewrite.h"

namespace refract::spirv {
namespace {

// A longer branch may be worth skipping.
constexpr int kMaxInstructions = 8;
// These are cheap, and are defined for all operands.
constexpr ir::OpSet kHarmless =
    ir::kComparisonOps | ir::OpSet{Op::kLet, Op::kAdd, Op::kSub, Op::kMul, Op::kYield};

// Whether the pointer leads, by constant indices alone, into a local variable or a uniform buffer.
bool IsAlwaysReadable(const ir::Module& module, const ir::Function& function, Value pointer) {
  while (function.Is(pointer, Op::kAccess)) {
    if (!module.IsKnown(function.operand(pointer.inst(), 1))) return false;
    pointer = function.operand(pointer.inst(), 0);
    const TypeId indexed = module.types.Pointee(module.TypeOf(function, pointer));
    if (module.types[indexed].is_runtime_array()) return false;
  }
  const GlobalId global = pointer.global();
  if (!global) return function.Is(pointer, Op::kVar);
  return module.types[module[global].type].space == Space::kUniform && !module[global].part;
}

bool CanAlwaysRun(const ir::Module& module, const ir::Function& function, InstId inst) {
  switch (function.op(inst)) {
    case Op::kAccess:
      return IsAlwaysReadable(module, function, inst);
    case Op::kLoad:
      return IsAlwaysReadable(module, function, function.operand(inst, 0)) &&
             module.types[function[inst].type].is_scalar();
    case Op::kExtract:
      return module.IsKnown(function.operand(inst, 1));
    default:
      return kHarmless.Has(function.op(inst));
  }
}

bool ShouldFlatten(const ir::Module& module, const ir::Function& function, InstId branch) {
  int count = 0;
  bool reads_uniform = false;
  for (const ir::BlockId block : function.blocks(branch)) {
    if (!function.Is(function[block].last, Op::kYield)) return false;
    for (const InstId inst : function.Insts(block)) {
      if (++count > kMaxInstructions || !CanAlwaysRun(module, function, inst)) return false;
      reads_uniform |=
          function.op(inst) == Op::kLoad &&
          module.types[module.TypeOf(function, function.operand(inst, 0))].space == Space::kUniform;
    }
  }
  return reads_uniform;
}

}  // namespace

void FlattenConditions(ir::Module& module) {
  ir::ForEach(module, {Op::kIf}, [&](Builder& b, InstId branch) {
    ir::Function& function = b.function();
    if (function[branch].type != ir::kBool || !ShouldFlatten(module, function, branch)) return;
    ValueList operands = {function.operand(branch, 0)};
    for (const ir::BlockId block : function.blocks(branch)) {
      for (const InstId inst : function.Insts(block)) {
        if (function.op(inst) == Op::kYield) {
          operands.push_back(function.operand(inst, 0));
        } else {
          function.Place(inst, function.parent(branch), branch);
        }
      }
    }
    function.Replace(branch, b.Emit(Op::kSelect, operands));
  });
}

}  // namespace refract::spirv
