#include "passes/legalize/emulate_int64.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "ir/builder.h"
#include "ir/op_table.h"
#include "passes/common/replace_types.h"
#include "passes/legalize/int64/scalarize.h"
#include "passes/legalize/int64/word_pairs.h"

namespace refract::passes {
namespace {

// The ops that move 64-bit integers about without looking at them.
constexpr ir::OpSet kCarriers = {Op::kIf,        Op::kYield,   Op::kCall,   Op::kReturn,
                                 Op::kVar,       Op::kLoad,    Op::kStore,  Op::kAccess,
                                 Op::kConstruct, Op::kExtract, Op::kInsert, Op::kIntegerToPointer};

bool IsWide(TypeId type) { return type == ir::kI64 || type == ir::kU64; }

class Emulator {
 public:
  Emulator(ir::Module& module, ir::Function& function, ir::FunctionId& divider)
      : module_(module),
        function_(function),
        builder_(module, function),
        pairs_(builder_),
        divider_(divider),
        pair_type_(module.types.Vector(ir::kU32, 2)) {}

  void Run();

 private:
  void Rewrite(InstId inst);
  std::optional<WordPair> Compute(InstId inst);
  Value Consume(InstId inst);
  void Keep(InstId inst);
  void NumberCases(InstId inst);

  // Returns the type that the value had before this pass.
  TypeId TypeOf(Value value) const;
  WordPair PairOf(Value value);

  struct Wide {
    TypeId type;
    WordPair pair;
  };

  ir::Module& module_;
  ir::Function& function_;
  ir::Builder builder_;
  WordPairs pairs_;
  ir::FunctionId& divider_;
  const TypeId pair_type_;
  IdMap<InstId, Wide> wide_;
  std::vector<InstId> obsolete_;
};

void Emulator::Run() {
  std::vector<InstId> order;
  for (const InstId inst : function_.AllInsts()) order.push_back(inst);

  builder_.MoveToStart(ir::Function::body());
  for (const InstId parameter : function_.parameters) {
    const TypeId type = function_[parameter].type;
    if (!IsWide(type)) continue;
    function_.SetType(parameter, pair_type_);
    wide_[parameter] = {type, pairs_.Split(parameter)};
  }
  for (const InstId inst : order) Rewrite(inst);
  for (const InstId inst : obsolete_) function_.Remove(inst);
}

void Emulator::Rewrite(InstId inst) {
  const TypeId type = function_[inst].type;
  const bool takes_wide = std::ranges::any_of(
      function_.operands(inst), [&](Value operand) { return IsWide(TypeOf(operand)); });
  if (!takes_wide && !IsWide(type)) return;

  builder_.MoveBefore(inst);
  if (function_.op(inst) == Op::kSwitch) return NumberCases(inst);
  if (const std::optional<WordPair> pair = IsWide(type) ? Compute(inst) : std::nullopt) {
    wide_[inst] = {type, *pair};
    obsolete_.push_back(inst);
  } else if (const Value value = IsWide(type) ? Value() : Consume(inst)) {
    function_.Replace(inst, value);
  } else {
    Keep(inst);
  }
}

// Emulates an instruction whose result is a 64-bit integer. Returns nothing for any other op.
std::optional<WordPair> Emulator::Compute(InstId inst) {
  const ValueList operands = function_.operands(inst);
  const Op op = function_.op(inst);
  const bool is_signed = function_[inst].type == ir::kI64;
  const auto pair = [&](size_t index) { return PairOf(operands[index]); };
  const auto count = [&] {
    return IsWide(TypeOf(operands[1])) ? pair(1).low : builder_.Convert(ir::kU32, operands[1]);
  };
  switch (op) {
    case Op::kLet:
    case Op::kConvert:
      return IsWide(TypeOf(operands[0])) ? pair(0) : pairs_.ConvertFrom(operands[0]);
    case Op::kBitcast:
      if (IsWide(TypeOf(operands[0]))) return pair(0);
      return pairs_.Split(builder_.Bitcast(pair_type_, operands[0]));
    case Op::kSelect:
      return pairs_.Select(operands[0], pair(1), pair(2));
    case Op::kAdd:
    case Op::kAddNoWrap:
      return pairs_.Add(pair(0), pair(1));
    case Op::kSub:
    case Op::kSubNoWrap:
      return pairs_.Subtract(pair(0), pair(1));
    case Op::kMul:
    case Op::kMulNoWrap:
      return pairs_.Multiply(pair(0), pair(1));
    case Op::kMulHigh:
      return pairs_.MultiplyHigh(pair(0), pair(1), is_signed);
    case Op::kNeg:
    case Op::kNegNoWrap:
      return pairs_.Negate(pair(0));
    case Op::kDiv:
    case Op::kRem:
    case Op::kDivTotal:
    case Op::kRemTotal:
      if (!divider_) divider_ = AddDivider(module_);
      return pairs_.Divide(divider_, pair(0), pair(1), is_signed,
                           op == Op::kRem || op == Op::kRemTotal);
    case Op::kAnd:
    case Op::kOr:
    case Op::kXor:
      return pairs_.Bitwise(op, pair(0), pair(1));
    case Op::kNot:
      return pairs_.Bitwise(Op::kXor, pair(0), PairOf(module_.Integer(ir::kI64, -1)));
    case Op::kShl:
    case Op::kShlMasked:
      return pairs_.ShiftLeft(pair(0), count());
    case Op::kShr:
    case Op::kShrMasked:
      return pairs_.ShiftRight(pair(0), count(), is_signed);
    case Op::kAbs:
      return is_signed ? pairs_.Abs(pair(0)) : pair(0);
    case Op::kMin:
    case Op::kMax:
      return pairs_.Extremum(op, pair(0), pair(1), is_signed);
    case Op::kClamp:
      return pairs_.Extremum(Op::kMin, pairs_.Extremum(Op::kMax, pair(0), pair(1), is_signed),
                             pair(2), is_signed);
    default:
      return std::nullopt;
  }
}

// Emulates an instruction that takes 64-bit integers but gives another type, such as a comparison.
Value Emulator::Consume(InstId inst) {
  const ValueList operands = function_.operands(inst);
  const Op op = function_.op(inst);
  const TypeId type = function_[inst].type;
  const bool is_signed = TypeOf(operands[0]) == ir::kI64;
  if (op == Op::kConvert) return pairs_.ConvertTo(type, PairOf(operands[0]), is_signed);
  if (op == Op::kBitcast) return builder_.Bitcast(type, pairs_.Join(PairOf(operands[0])));
  if (ir::kComparisonOps.Has(op)) {
    return pairs_.Compare(op, PairOf(operands[0]), PairOf(operands[1]), is_signed);
  }
  if (ir::kShiftOps.Has(op)) {
    return builder_.Emit(op, {operands[0], PairOf(operands[1]).low});
  }
  return {};
}

// A switch cannot take a pair. So we number its labels from 1, and switch on the number of the
// label that equals the selector.
void Emulator::NumberCases(InstId inst) {
  const WordPair selector = PairOf(function_.operand(inst, 0));
  Value position = module_.U32(0);
  uint32_t count = 0;
  for (const ir::BlockId block : function_.blocks(inst)) {
    ValueList labels = function_.labels(block);
    for (Value& label : labels) {
      const Value matches = pairs_.Compare(Op::kEq, selector, PairOf(label), /*is_signed=*/false);
      label = module_.U32(++count);
      position = builder_.Emit(Op::kSelect, {matches, label, position});
    }
    function_.SetLabels(block, labels, function_[block].is_default);
  }
  function_.SetOperand(inst, 0, position);
}

// Keeps an instruction that only moves 64-bit integers, and makes it take and give pairs. An index
// becomes just its low word.
void Emulator::Keep(InstId inst) {
  const Op op = function_.op(inst);
  if (!kCarriers.Has(op)) {
    RefuseForLackOf(Feature::kInt64, function_.span_of(inst),
                    "this operation on 64-bit integers needs");
  }
  for (uint32_t i = 0; i < function_[inst].operand_count; ++i) {
    const Value operand = function_.operand(inst, i);
    if (!IsWide(TypeOf(operand))) continue;
    const bool is_index = i == 1 && (op == Op::kAccess || op == Op::kExtract);
    function_.SetOperand(inst, i, is_index ? PairOf(operand).low : pairs_.Join(PairOf(operand)));
  }

  const TypeId type = function_[inst].type;
  if (!IsWide(type)) return;
  function_.SetType(inst, pair_type_);
  builder_.MoveAfter(inst);
  wide_[inst] = {type, pairs_.Split(inst)};
}

TypeId Emulator::TypeOf(Value value) const {
  if (!value || value.function()) return ir::kVoid;
  const TypeId original = wide_.Get(value.inst()).type;
  return original ? original : builder_.TypeOf(value);
}

WordPair Emulator::PairOf(Value value) {
  if (value.inst()) return wide_[value.inst()].pair;
  const auto bits = static_cast<uint64_t>(*module_.IntegerOf(value));
  return {module_.U32(static_cast<uint32_t>(bits)), module_.U32(static_cast<uint32_t>(bits >> 32))};
}

// Maps a 64-bit integer type to a pair, and a vector of them to an array of pairs.
TypeId PairsFor(ir::Types& types, TypeId id) {
  const ir::Type type = types[id];
  if (!IsWide(types.ScalarOf(id))) return id;
  const TypeId pair = types.Vector(ir::kU32, 2);
  return type.is_vector() ? types.Array(pair, type.count) : pair;
}

Value ConstantPairs(ir::Module& module, Value constant, TypeId type) {
  if (const std::optional<int64_t> integer = module.IntegerOf(constant)) {
    return module.Composite(
        type, {module.Integer(ir::kU32, *integer), module.Integer(ir::kU32, *integer >> 32)});
  }
  ValueList lanes = module.constants.Operands(constant.constant());
  for (Value& lane : lanes) lane = ConstantPairs(module, lane, module.types.ElementOf(type));
  return module.Composite(type, lanes);
}

}  // namespace

void EmulateInt64(ir::Module& module) {
  ir::FunctionId divider;
  for (const ir::FunctionId id : std::vector(module.functions)) {
    ScalarizeInt64(module, module[id]);
    Emulator(module, module[id], divider).Run();
  }
  ReplaceTypes(
      module, [&](TypeId type) { return PairsFor(module.types, type); },
      [&](Value constant, TypeId type) { return ConstantPairs(module, constant, type); });
}

}  // namespace refract::passes
