#include "ir/ballots.h"

#include "ir/ops/formula.h"

namespace refract::ir {
namespace {

using enum Op;

constexpr uint32_t kBallotWords = 4;
constexpr uint32_t kWordBits = 32;

// The ballot of the first `count` lanes.
Value LanesBelow(Builder& b, Value count) {
  const Formula f(b);
  return f.Build(b.types().Vector(kU32, kBallotWords), [&](uint32_t word) {
    const Value first = b.U32(word * kWordBits);
    const Value bits = f(kSub, {f(kMax, {count, first}), first});
    return f(kInsertBits, {b.U32(0), b.U32(UINT32_MAX), b.U32(0), bits});
  });
}

}  // namespace

Value EveryLane(Builder& b) { return LanesBelow(b, b.Emit(kSubgroupSize)); }

Value LanesComparedToOwn(Builder& b, Op relation) {
  if (relation == kLt) return LanesBelow(b, b.Emit(kSubgroupLane));
  if (relation == kLe) return LanesBelow(b, b.Emit(kAdd, {b.Emit(kSubgroupLane), b.U32(1)}));
  const Value most = relation == kEq ? LanesComparedToOwn(b, kLe) : EveryLane(b);
  return b.Emit(kXor, {most, LanesComparedToOwn(b, relation == kGt ? kLe : kLt)});
}

Value HasLane(Builder& b, Value ballot, Value lane) {
  const Formula f(b);
  const Value index = f(kAnd, {f(kDiv, {lane, b.U32(kWordBits)}), b.U32(kBallotWords - 1)});
  const Value bit = f(kAnd, {f(kShrMasked, {f(kExtract, {ballot, index}), lane}), b.U32(1)});
  return f(kNe, {bit, b.U32(0)});
}

Value CountLanes(Builder& b, Value ballot, Value among) {
  return Formula(b).Reduce(kAdd, b.Emit(kCountOneBits, {b.Emit(kAnd, {ballot, among})}));
}

Value FindLane(Builder& b, Value ballot, bool lowest) {
  const Value lanes = b.Emit(kAnd, {ballot, EveryLane(b)});
  const Value bits = b.Emit(lowest ? kFirstTrailingBit : kFirstLeadingBit, {lanes});
  Value found = b.U32(UINT32_MAX);
  for (uint32_t step = 0; step < kBallotWords; ++step) {
    const uint32_t word = lowest ? kBallotWords - 1 - step : step;
    found =
        b.Emit(kSelect, {b.Emit(kNe, {b.Extract(lanes, word), b.U32(0)}),
                         b.Emit(kAdd, {b.Extract(bits, word), b.U32(word * kWordBits)}), found});
  }
  return found;
}

// Lavapipe 22.3 leaves a partly filled last subgroup out of its count, so we also compute the count
// from the sizes, and take the larger.
Value CountSubgroups(Builder& b, Value workgroup_size) {
  const Value last = b.Emit(kSub, {Formula(b).Reduce(kMul, workgroup_size), b.U32(1)});
  const Value before = b.Emit(kDiv, {last, b.Emit(kSubgroupSize)});
  const Value least = b.Emit(kAdd, {before, b.U32(1)});
  return b.Emit(kMax, {b.Emit(kSubgroupCount), least});
}

}  // namespace refract::ir
