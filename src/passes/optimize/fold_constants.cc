#include "passes/optimize/fold_constants.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "ir/builder.h"
#include "ir/folder.h"

namespace refract::passes {
namespace {

using ir::BlockId;
using ir::Type;

class Simplifier {
 public:
  Simplifier(ir::Module& module, ir::Function& function)
      : module_(module), function_(function), builder_(module, function) {}

  void Run();

 private:
  Value Simplify(InstId inst);
  Value SimplifyArithmetic(Op op, Value left, Value right);
  Value SimplifyComparison(Op op, Value left, Value right);
  Value SimplifyConversion(InstId inst, Value operand);
  Value SimplifyExtract(InstId inst, Value composite, Value index);
  void TakeKnownBranch(InstId inst);

  ir::Module& module_;
  ir::Function& function_;
  ir::Builder builder_;
};

void Simplifier::Run() {
  std::vector<InstId> order;
  for (const InstId inst : function_.AllInsts()) order.push_back(inst);
  for (const InstId inst : order) {
    if (!function_.parent(inst)) continue;
    if (function_.op(inst) == Op::kIf) {
      TakeKnownBranch(inst);
    } else if (const Value simpler = Simplify(inst)) {
      function_.Replace(inst, simpler);
    }
  }
}

// Returns a simpler value that can replace the instruction, or an absent value.
Value Simplifier::Simplify(InstId inst) {
  const Op op = function_.op(inst);
  if (op == Op::kLet) return function_.operand(inst, 0);
  if (!ir::IsFoldable(op) || function_[inst].operand_count == 0) return {};
  // The folder multiplies and then adds, but a precise fma must round only once.
  if (op == Op::kFma && Has(function_[inst].flags, ir::Flags::kPrecise)) return {};
  const ValueList operands = function_.operands(inst);
  if (op == Op::kSelect) {
    if (const auto known = module_.IntegerOf(operands[0])) return operands[*known != 0 ? 1 : 2];
    return operands[1] == operands[2] ? operands[1] : Value();
  }
  const bool is_pointer = builder_.TypeInfo(operands[0]).is_pointer();
  if (!is_pointer && std::ranges::all_of(operands, [&](Value v) { return module_.IsKnown(v); })) {
    return ir::Fold(module_, op, function_[inst].type, operands).value;
  }

  builder_.MoveBefore(inst);
  if (op == Op::kConvert || op == Op::kBitcast) return SimplifyConversion(inst, operands[0]);
  if (op == Op::kExtract) return SimplifyExtract(inst, operands[0], operands[1]);
  if (operands.size() != 2) return {};
  if (op == Op::kEq || op == Op::kNe) return SimplifyComparison(op, operands[0], operands[1]);
  return SimplifyArithmetic(op, operands[0], operands[1]);
}

Value Simplifier::SimplifyArithmetic(Op op, Value left, Value right) {
  constexpr ir::OpSet kCommutative = {Op::kAdd, Op::kAddNoWrap, Op::kMul, Op::kMulNoWrap,
                                      Op::kAnd, Op::kOr,        Op::kXor};
  constexpr ir::OpSet kIgnoresZero = {Op::kAdd,       Op::kAddNoWrap, Op::kSub, Op::kSubNoWrap,
                                      Op::kOr,        Op::kXor,       Op::kShl, Op::kShr,
                                      Op::kShlMasked, Op::kShrMasked};
  constexpr ir::OpSet kYieldsToZero = {Op::kMul, Op::kMulNoWrap, Op::kMulHigh, Op::kAnd};
  constexpr ir::OpSet kIgnoresOne = {Op::kMul, Op::kMulNoWrap, Op::kDiv, Op::kDivTotal};

  if (kCommutative.Has(op) && module_.IsKnown(left)) std::swap(left, right);
  const std::optional<int64_t> known = module_.IntegerOf(right);
  if (known == 0 && kYieldsToZero.Has(op)) return right;
  const bool is_neutral = known == 0 ? kIgnoresZero.Has(op) : known == 1 && kIgnoresOne.Has(op);
  return is_neutral ? left : Value();
}

// C converts a comparison to an int and then tests the int, so we turn `int(b) != 0` back into `b`.
Value Simplifier::SimplifyComparison(Op op, Value left, Value right) {
  if (!module_.IsZero(right) || !function_.Is(left, Op::kConvert)) return {};
  const Value condition = function_.operand(left.inst(), 0);
  if (!builder_.TypeInfo(condition).of_bools()) return {};
  return op == Op::kNe ? condition : builder_.Emit(Op::kNot, {condition});
}

Value Simplifier::SimplifyConversion(InstId inst, Value operand) {
  const Op op = function_.op(inst);
  if (!function_.Is(operand, op)) return {};
  const Value source = function_.operand(operand.inst(), 0);
  const ir::TypeId type = function_[inst].type;
  if (op == Op::kBitcast) return builder_.Bitcast(type, source);

  // We can skip the middle conversion if it keeps all the bits that the result needs.
  const Type from = builder_.TypeInfo(source);
  const Type middle = builder_.TypeInfo(operand);
  const Type to = module_.types[type];
  const bool is_idle =
      middle.of_integers() &&
      (from.of_bools() || (from.of_integers() && to.of_integers() && middle.bits >= to.bits));
  return is_idle ? builder_.Convert(type, source) : Value();
}

Value Simplifier::SimplifyExtract(InstId inst, Value composite, Value index) {
  const Type type = builder_.TypeInfo(composite);
  const std::optional<int64_t> known = module_.IntegerOf(index);
  if (!known || *known < 0 || *known >= type.count || !composite.inst()) return {};
  if (module_.types.IsUnion(builder_.TypeOf(composite))) return {};

  const InstId source = composite.inst();
  if (function_.op(source) == Op::kSplat) return function_.operand(source, 0);
  if (function_.op(source) == Op::kConstruct && function_[source].operand_count == type.count) {
    return function_.operand(source, static_cast<uint32_t>(*known));
  }
  if (function_.op(source) == Op::kInsert) {
    if (module_.IntegerOf(function_.operand(source, 1)) == known) {
      return function_.operand(source, 2);
    }
    function_.SetOperand(inst, 0, function_.operand(source, 0));
  }
  return {};
}

void Simplifier::TakeKnownBranch(InstId inst) {
  const std::optional<int64_t> condition = module_.IntegerOf(function_.operand(inst, 0));
  if (!condition) return;
  const BlockId taken =
      *condition != 0 ? function_.first_block(inst) : function_.second_block(inst);
  const InstId last = function_[taken].last;
  const bool yields = function_.Is(last, Op::kYield);
  // A jump cannot stand in the middle of a block.
  if (!yields && (function_.IsTerminated(taken) || function_[inst].type != ir::kVoid)) return;

  for (const InstId nested : function_.Insts(taken)) {
    if (!yields || nested != last) function_.Place(nested, function_.parent(inst), inst);
  }
  if (yields) {
    function_.Replace(inst, function_.operand(last, 0));
  } else {
    function_.Remove(inst);
  }
}

}  // namespace

void FoldConstants(ir::Module& module) {
  for (const ir::FunctionId id : module.functions) Simplifier(module, module[id]).Run();
}

}  // namespace refract::passes
