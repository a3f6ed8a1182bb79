#include "passes/optimize/hoist_invariants.h"

#include <algorithm>
#include <optional>
#include <ranges>
#include <vector>

#include "ir/op_table.h"

namespace refract::passes {
namespace {

using enum ir::Category;

// Any floats are valid operands of these, even if the result is then a NaN.
constexpr ir::OpSet kTotalOnFloats =
    ir::OpsIn(kConversion, kArithmetic, kMath, kTranscendental, kVector, kMatrix) -
    ir::OpSet{Op::kLdexp};
constexpr ir::OpSet kTotal =
    ir::OpsIn(kLogic, kComparison) |
    ir::OpSet{Op::kAdd,      Op::kSub,       Op::kMul,       Op::kMin,       Op::kMax,
              Op::kDivTotal, Op::kRemTotal,  Op::kShlMasked, Op::kShrMasked, Op::kBitcast,
              Op::kSelect,   Op::kConstruct, Op::kSplat,     Op::kSwizzle};

bool IsDefinedForAllOperands(const ir::Module& module, const ir::Function& function, InstId inst) {
  const Op op = function.op(inst);
  const ir::Type type = module.types[function[inst].type];
  if (type.scalar_kind == ir::TypeKind::kVoid) return false;
  if (kTotal.Has(op) || (type.of_floats() && kTotalOnFloats.Has(op))) return true;
  if (op != Op::kConvert && op != Op::kExtract) return false;
  const ir::Type source = module.types[module.TypeOf(function, function.operand(inst, 0))];
  if (op == Op::kConvert) return !source.of_floats();
  const std::optional<int64_t> lane = module.IntegerOf(function.operand(inst, 1));
  return source.is_vector() && lane && *lane >= 0 && *lane < source.count;
}

void HoistFrom(const ir::Module& module, ir::Function& function, InstId loop) {
  const ir::BlockId body = function.first_block(loop);
  const auto is_from_outside = [&](Value operand) {
    return !operand.inst() || function.parent(operand.inst()) != body;
  };
  // Text output can print a `for` only if the counter's declaration stays next to the loop.
  const InstId start =
      function.Is(function.previous(loop), Op::kVar) ? function.previous(loop) : loop;
  for (const InstId inst : function.Insts(body)) {
    if (IsDefinedForAllOperands(module, function, inst) &&
        std::ranges::all_of(function.operands(inst), is_from_outside)) {
      function.Place(inst, function.parent(loop), start);
    }
  }
}

}  // namespace

void HoistInvariants(ir::Module& module) {
  for (const FunctionId id : module.functions) {
    ir::Function& function = module[id];
    if (!function.MayUse({Op::kLoop})) continue;
    std::vector<InstId> loops;
    for (const InstId inst : function.AllInsts()) {
      if (function.op(inst) == Op::kLoop) loops.push_back(inst);
    }
    // Inner loops go first, so that an instruction can leave several loops.
    for (const InstId loop : std::views::reverse(loops)) HoistFrom(module, function, loop);
  }
}

}  // namespace refract::passes
