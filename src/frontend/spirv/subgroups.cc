// Translates the OpGroupNonUniform instructions.

#include "frontend/spirv/operand_rule.h"
#include "frontend/spirv/translator.h"
#include "ir/ballots.h"

namespace refract::spirv_reader {
namespace {

using enum ir::Op;
using enum Takes;

constexpr OperandRule kReductions[] = {
    {spv::OpGroupNonUniformIAdd, kSubgroupAdd, kIntegers},
    {spv::OpGroupNonUniformFAdd, kSubgroupAdd, kFloats},
    {spv::OpGroupNonUniformIMul, kSubgroupMul, kIntegers},
    {spv::OpGroupNonUniformFMul, kSubgroupMul, kFloats},
    {spv::OpGroupNonUniformSMin, kSubgroupMin, kSigned},
    {spv::OpGroupNonUniformUMin, kSubgroupMin, kUnsigned},
    {spv::OpGroupNonUniformFMin, kSubgroupMin, kFloats},
    {spv::OpGroupNonUniformSMax, kSubgroupMax, kSigned},
    {spv::OpGroupNonUniformUMax, kSubgroupMax, kUnsigned},
    {spv::OpGroupNonUniformFMax, kSubgroupMax, kFloats},
    {spv::OpGroupNonUniformBitwiseAnd, kSubgroupAnd, kIntegers},
    {spv::OpGroupNonUniformBitwiseOr, kSubgroupOr, kIntegers},
    {spv::OpGroupNonUniformBitwiseXor, kSubgroupXor, kIntegers},
    {spv::OpGroupNonUniformLogicalAnd, kSubgroupAnd, kBools},
    {spv::OpGroupNonUniformLogicalOr, kSubgroupOr, kBools},
    {spv::OpGroupNonUniformLogicalXor, kSubgroupXor, kBools},
};

// The IR's subgroup ops take no bools, so those travel as integers.
Value Exchange(Translator& t, Op op, Value value, Value lane = {}) {
  const TypeId type = t.TypeOf(value);
  const bool is_bool = t.types()[type].of_bools();
  if (is_bool) value = t.Convert(t.types().WithScalar(type, ir::kU32), value);
  value = lane ? t.Apply(op, {value, lane}) : t.Apply(op, {value});
  return is_bool ? t.Apply(kNe, {value, t.Like(value, 0)}) : value;
}

Value FromLane(Translator& t, Op op) {
  const Value value = t.Operand(1);
  return Exchange(t, op, value, t.ToWords(ir::kU32, t.Operand(2)));
}

Value Reduce(Translator& t, const OperandRule& rule) {
  const Word operation = t.inst()[1];
  const bool is_inclusive = operation == spv::GroupOperationInclusiveScan;
  const bool is_scan = is_inclusive || operation == spv::GroupOperationExclusiveScan;
  Op op = rule.op;
  if (is_scan && op == kSubgroupAdd) {
    op = is_inclusive ? kSubgroupInclusiveAdd : kSubgroupExclusiveAdd;
  } else if (is_scan && op == kSubgroupMul) {
    op = is_inclusive ? kSubgroupInclusiveMul : kSubgroupExclusiveMul;
  } else if (operation != spv::GroupOperationReduce) {
    t.inst().Unsupported(t.inst().name(), is_scan ? " as a scan" : " over clusters or partitions");
  }
  return Exchange(t, op, TakeOperands(t, rule.takes, 2)[0]);
}

Value BallotOperand(Translator& t, uint32_t index) {
  return t.As(t.types().Vector(ir::kU32, 4), t.Operand(index));
}

Value BitOfLane(Translator& t, Value lane) {
  const Value ballot = BallotOperand(t, 1);
  return ir::HasLane(t, ballot, t.As(ir::kU32, lane));
}

Value CountBits(Translator& t) {
  const Word operation = t.inst()[1];
  const bool is_inclusive = operation == spv::GroupOperationInclusiveScan;
  const bool is_scan = is_inclusive || operation == spv::GroupOperationExclusiveScan;
  const Value among =
      is_scan ? ir::LanesComparedToOwn(t, is_inclusive ? kLe : kLt) : ir::EveryLane(t);
  return ir::CountLanes(t, BallotOperand(t, 2), among);
}

Value AllEqual(Translator& t) {
  const Value value = t.Operand(1);
  const Value same = t.Apply(kEq, {value, Exchange(t, kSubgroupBroadcastFirst, value)});
  return t.Apply(kSubgroupAll, {t.Apply(kAll, {same})});
}

Value SwapInQuad(Translator& t) {
  constexpr Op kSwaps[] = {kQuadSwapX, kQuadSwapY, kQuadSwapDiagonal};
  const uint32_t direction = t.ConstantOperand(2);
  if (direction >= std::size(kSwaps)) t.inst().Reject("there is no direction ", direction);
  return Exchange(t, kSwaps[direction], t.Operand(1));
}

}  // namespace

Value SubgroupMask(Translator& t, Word built_in) {
  switch (built_in) {
    case spv::BuiltInSubgroupEqMask:
      return ir::LanesComparedToOwn(t, kEq);
    case spv::BuiltInSubgroupLtMask:
      return ir::LanesComparedToOwn(t, kLt);
    case spv::BuiltInSubgroupLeMask:
      return ir::LanesComparedToOwn(t, kLe);
    case spv::BuiltInSubgroupGtMask:
      return ir::LanesComparedToOwn(t, kGt);
    case spv::BuiltInSubgroupGeMask:
      return ir::LanesComparedToOwn(t, kGe);
    default:
      return {};
  }
}

Value TranslateSubgroup(Translator& t) {
  const spv::Op op = t.inst().op;
  if (op < spv::OpGroupNonUniformElect || op > spv::OpGroupNonUniformQuadSwap) return {};
  if (t.ConstantOperand(0) != spv::ScopeSubgroup) t.inst().Reject("its scope is not Subgroup");
  if (const OperandRule* rule = FindRule(kReductions, op)) return Reduce(t, *rule);
  switch (op) {
    case spv::OpGroupNonUniformElect:
      return t.Apply(kSubgroupElect, {});
    case spv::OpGroupNonUniformAll:
      return t.Apply(kSubgroupAll, {t.Operand(1)});
    case spv::OpGroupNonUniformAny:
      return t.Apply(kSubgroupAny, {t.Operand(1)});
    case spv::OpGroupNonUniformAllEqual:
      return AllEqual(t);
    case spv::OpGroupNonUniformBallot:
      return t.Apply(kSubgroupBallot, {t.Operand(1)});
    case spv::OpGroupNonUniformInverseBallot:
      return BitOfLane(t, t.Apply(kSubgroupLane, {}));
    case spv::OpGroupNonUniformBallotBitExtract:
      return BitOfLane(t, t.ToWords(ir::kU32, t.Operand(2)));
    case spv::OpGroupNonUniformBallotBitCount:
      return CountBits(t);
    case spv::OpGroupNonUniformBallotFindLSB:
    case spv::OpGroupNonUniformBallotFindMSB:
      return ir::FindLane(t, BallotOperand(t, 1), op == spv::OpGroupNonUniformBallotFindLSB);
    case spv::OpGroupNonUniformBroadcastFirst:
      return Exchange(t, kSubgroupBroadcastFirst, t.Operand(1));
    case spv::OpGroupNonUniformBroadcast:
      return FromLane(t, kSubgroupBroadcast);
    case spv::OpGroupNonUniformShuffle:
      return FromLane(t, kSubgroupShuffle);
    case spv::OpGroupNonUniformShuffleXor:
      return FromLane(t, kSubgroupShuffleXor);
    case spv::OpGroupNonUniformShuffleUp:
      return FromLane(t, kSubgroupShuffleUp);
    case spv::OpGroupNonUniformShuffleDown:
      return FromLane(t, kSubgroupShuffleDown);
    case spv::OpGroupNonUniformQuadBroadcast:
      if (!t.module().IsKnown(t.Operand(2)))
        t.inst().Unsupported("OpGroupNonUniformQuadBroadcast from a lane that is not a constant");
      return FromLane(t, kQuadBroadcast);
    case spv::OpGroupNonUniformQuadSwap:
      return SwapInQuad(t);
    default:
      return {};
  }
}

}  // namespace refract::spirv_reader
