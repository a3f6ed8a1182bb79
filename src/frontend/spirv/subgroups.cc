// Translates the OpGroupNonUniform instructions.

#include "frontend/spirv/operand_rule.h"
#include "frontend/spirv/translator.h"

namespace refract::spirv_reader {
namespace {

using enum ir::Op;
using enum Takes;

constexpr uint32_t kBallotWords = 4;
constexpr uint32_t kWordBits = 32;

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

TypeId BallotType(Translator& t) { return t.types().Vector(ir::kU32, kBallotWords); }

// A ballot in which the first `count` lanes have their bits set.
Value LanesBelow(Translator& t, Value count) {
  ValueList words;
  for (uint32_t first = 0; first < kBallotWords * kWordBits; first += kWordBits) {
    const Value bits = t.Apply(kSub, {t.Apply(kMax, {count, t.U32(first)}), t.U32(first)});
    words.push_back(t.Apply(kInsertBits, {t.U32(0), t.U32(UINT32_MAX), t.U32(0), bits}));
  }
  return t.Assemble(BallotType(t), words);
}

Value LanesBefore(Translator& t) { return LanesBelow(t, t.Apply(kSubgroupLane, {})); }
Value LanesUpToOwn(Translator& t) {
  return LanesBelow(t, t.Apply(kAdd, {t.Apply(kSubgroupLane, {}), t.U32(1)}));
}
Value AllLanes(Translator& t) { return LanesBelow(t, t.Apply(kSubgroupSize, {})); }

Value BitOfLane(Translator& t, Value lane) {
  const Value ballot = t.As(BallotType(t), t.Operand(1));
  const Value word = t.Part(ballot, t.Apply(kDiv, {lane, t.U32(kWordBits)}));
  const Value bit = t.Apply(kAnd, {t.Apply(kShrMasked, {word, lane}), t.U32(1)});
  return t.Apply(kNe, {bit, t.U32(0)});
}

Value CountBits(Translator& t) {
  const Word operation = t.inst()[1];
  Value (*lanes)(Translator&) = AllLanes;
  if (operation == spv::GroupOperationInclusiveScan) lanes = LanesUpToOwn;
  if (operation == spv::GroupOperationExclusiveScan) lanes = LanesBefore;
  const Value counts = t.Apply(kCountOneBits, {t.Apply(kAnd, {t.Operand(2), lanes(t)})});
  return t.Apply(kDot, {counts, t.Like(counts, 1)});
}

Value FindBit(Translator& t, bool lowest) {
  const Value ballot = t.Apply(kAnd, {t.Operand(1), AllLanes(t)});
  const Value bits = t.Apply(lowest ? kFirstTrailingBit : kFirstLeadingBit, {ballot});
  Value found = t.U32(UINT32_MAX);
  for (uint32_t step = 0; step < kBallotWords; ++step) {
    const uint32_t word = lowest ? kBallotWords - 1 - step : step;
    found = t.Apply(kSelect, {t.Apply(kNe, {t.Part(ballot, word), t.U32(0)}),
                              t.Apply(kAdd, {t.Part(bits, word), t.U32(word * kWordBits)}), found});
  }
  return found;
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
      return t.Apply(kXor, {LanesUpToOwn(t), LanesBefore(t)});
    case spv::BuiltInSubgroupLtMask:
      return LanesBefore(t);
    case spv::BuiltInSubgroupLeMask:
      return LanesUpToOwn(t);
    case spv::BuiltInSubgroupGtMask:
      return t.Apply(kXor, {AllLanes(t), LanesUpToOwn(t)});
    case spv::BuiltInSubgroupGeMask:
      return t.Apply(kXor, {AllLanes(t), LanesBefore(t)});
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
      return FindBit(t, op == spv::OpGroupNonUniformBallotFindLSB);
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
