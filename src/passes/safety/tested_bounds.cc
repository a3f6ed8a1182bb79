#include "passes/safety/tested_bounds.h"

#include <algorithm>
#include <utility>

#include "ir/analysis.h"

namespace refract::passes {
namespace {

// These keep the cost of each question constant.
constexpr int kMaxDepth = 4;
constexpr int kMaxFactsSearched = 16;

constexpr ir::OpSet kOrderings = {Op::kLt, Op::kLe, Op::kGt, Op::kGe};
constexpr ir::OpSet kJumps = {Op::kBreak, Op::kContinue, Op::kReturn};
// Two of these give the same integers, or the same pointer, if their operands are equal.
constexpr ir::OpSet kRepeatable = {
    Op::kGlobalId,      Op::kLocalId,   Op::kLocalIndex, Op::kWorkgroupId, Op::kVertexIndex,
    Op::kInstanceIndex, Op::kExtract,   Op::kAccess,     Op::kAdd,         Op::kSub,
    Op::kMul,           Op::kShlMasked, Op::kShrMasked,  Op::kAnd};

bool IsWord(TypeId type) { return type == ir::kI32 || type == ir::kU32; }

}  // namespace

TestedBounds::TestedBounds(const ir::Module& module, const ir::Function& function)
    : module_(module), function_(function) {
  if (function.MayUse(kOrderings)) Visit(ir::Function::body(), {});
}

void TestedBounds::Visit(ir::BlockId block, FactId facts) {
  const auto jumps_away = [&](ir::BlockId branch) {
    return function_[branch].last && kJumps.Has(function_.op(function_[branch].last));
  };
  for (const InstId inst : function_.Insts(block)) {
    const Op op = function_.op(inst);
    if (op == Op::kAccess || op == Op::kExtract) {
      if (facts && Has(function_[inst].flags, Flags::kChecked)) facts_at_[inst] = facts;
    } else if (op == Op::kBreakUnless) {
      const InstId condition = function_.operand(inst, 0).inst();
      if (condition && kOrderings.Has(function_.op(condition))) {
        const InstId tested = function_.operand(condition, 0).inst();
        if (tested) loop_testing_[tested] = function_[block].owner;
      }
      facts = Learn(function_.operand(inst, 0), true, facts);
    } else if (op == Op::kIf) {
      const FactId if_true = Learn(function_.operand(inst, 0), true, facts);
      const FactId if_false = Learn(function_.operand(inst, 0), false, facts);
      Visit(function_.first_block(inst), if_true);
      Visit(function_.second_block(inst), if_false);
      if (jumps_away(function_.first_block(inst))) facts = if_false;
      if (jumps_away(function_.second_block(inst))) facts = if_true;
    } else {
      // A continuing block learns nothing from the body, which a `continue` can cut short.
      for (ir::BlockId each = function_.first_block(inst); each; each = function_[each].next) {
        Visit(each, facts);
      }
    }
  }
}

// Adds what follows from the condition's having that value.
TestedBounds::FactId TestedBounds::Learn(Value condition, bool holds, FactId facts, int depth) {
  const InstId inst = ir::LookThrough(function_, condition).inst();
  if (!inst || depth == kMaxDepth) return facts;
  const Op op = function_.op(inst);
  if (op == Op::kNot) return Learn(function_.operand(inst, 0), !holds, facts, depth + 1);
  if (op == Op::kIf) return LearnFromBranches(inst, holds, facts, depth + 1);
  if (op == (holds ? Op::kAnd : Op::kOr)) {
    facts = Learn(function_.operand(inst, 0), holds, facts, depth + 1);
    return Learn(function_.operand(inst, 1), holds, facts, depth + 1);
  }
  if (!kOrderings.Has(op)) return facts;
  const TypeId type = module_.TypeOf(function_, function_.operand(inst, 0));
  if (!IsWord(type)) return facts;
  Fact fact = {.lesser = function_.operand(inst, 0),
               .greater = function_.operand(inst, 1),
               .may_be_equal = (op == Op::kLe || op == Op::kGe) == holds,
               .is_signed = type == ir::kI32,
               .earlier = facts};
  if ((op == Op::kGt || op == Op::kGe) == holds) std::swap(fact.lesser, fact.greater);
  return facts_.Add(fact);
}

// `a && b` and `a || b` are ifs in which one branch yields a constant. If the result differs from
// that constant, the other branch has run.
TestedBounds::FactId TestedBounds::LearnFromBranches(InstId inst, bool holds, FactId facts,
                                                     int depth) {
  const auto yielded = [&](bool first) {
    const InstId last =
        function_[first ? function_.first_block(inst) : function_.second_block(inst)].last;
    return function_.Is(last, Op::kYield) ? function_.operand(last, 0) : Value();
  };
  for (const bool first : {true, false}) {
    if (module_.IntegerOf(yielded(!first)) != (holds ? 0 : 1)) continue;
    facts = Learn(function_.operand(inst, 0), first, facts, depth);
    return Learn(yielded(first), holds, facts, depth);
  }
  return facts;
}

SmallVector<TestedBounds::Fact> TestedBounds::FactsAbout(Value value, InstId inst,
                                                         Value Fact::* side) {
  SmallVector<Fact> found;
  FactId id = facts_at_.Get(inst);
  for (int searched = 0; id && searched < kMaxFactsSearched; ++searched, id = facts_[id].earlier) {
    if (AreEqual(facts_[id].*side, value)) found.push_back(facts_[id]);
  }
  return found;
}

std::optional<uint32_t> TestedBounds::Highest(Value value, InstId inst) {
  std::optional<uint32_t> highest;
  for (const Fact& fact : FactsAbout(value, inst)) {
    const std::optional<int64_t> limit =
        module_.IntegerOf(ir::LookThrough(function_, fact.greater));
    if (!limit || *limit <= 0) continue;
    if (fact.is_signed) {
      // A negative number would pass the test, and then be a huge index.
      const std::optional<CountedLoop> loop = LoopCountedBy(fact.lesser);
      if (!loop || !loop->counts_up || loop->lowest < 0) continue;
    }
    const auto bound = static_cast<uint32_t>(*limit - (fact.may_be_equal ? 0 : 1));
    highest = std::min(bound, highest.value_or(bound));
  }
  return highest;
}

bool TestedBounds::IsAtLeast(Value value, Value other, InstId inst) {
  const std::optional<int64_t> needed = module_.IntegerOf(BitsOf(other));
  return std::ranges::any_of(FactsAbout(value, inst, &Fact::greater), [&](const Fact& fact) {
    if (fact.is_signed) return false;
    const std::optional<int64_t> known = module_.IntegerOf(ir::LookThrough(function_, fact.lesser));
    if (!needed || !known) return AreEqual(fact.lesser, other);
    return *known + (fact.may_be_equal ? 0 : 1) >= static_cast<uint32_t>(*needed);
  });
}

bool TestedBounds::IsBelowLength(Value index, Value array, InstId inst) {
  return std::ranges::any_of(FactsAbout(index, inst), [&](const Fact& fact) {
    const Value length = BitsOf(fact.greater);
    return !fact.is_signed && !fact.may_be_equal && function_.Is(length, Op::kArrayLength) &&
           AreEqual(function_.operand(length.inst(), 0), array);
  });
}

// Looks through names, and through conversions between i32 and u32.
Value TestedBounds::BitsOf(Value value) const {
  while (true) {
    value = ir::LookThrough(function_, value);
    if (!function_.Is(value, Op::kConvert) && !function_.Is(value, Op::kBitcast)) return value;
    const Value source = function_.operand(value.inst(), 0);
    if (!IsWord(function_[value.inst()].type) || !IsWord(module_.TypeOf(function_, source))) {
      return value;
    }
    value = source;
  }
}

// It may return false for values that are equal.
bool TestedBounds::AreEqual(Value a, Value b, int depth) {
  a = BitsOf(a);
  b = BitsOf(b);
  if (a == b) return true;
  if (!a.inst() || !b.inst() || depth == kMaxDepth) return false;
  const ir::Inst first = function_[a.inst()];
  const ir::Inst second = function_[b.inst()];
  if (first.op != second.op || first.type != second.type) return false;
  if (first.op == Op::kLoad) {
    return function_.operand(a.inst(), 0) == function_.operand(b.inst(), 0) && LoopCountedBy(a) &&
           LoopCountedBy(b);
  }
  return kRepeatable.Has(first.op) &&
         std::ranges::equal(function_.operands(a.inst()), function_.operands(b.inst()),
                            [&](Value x, Value y) { return AreEqual(x, y, depth + 1); });
}

// Returns the loop if the value is its counter, as the test of the current trip sees it.
std::optional<CountedLoop> TestedBounds::LoopCountedBy(Value load) {
  if (!function_.Is(load, Op::kLoad)) return std::nullopt;
  const Value variable = function_.operand(load.inst(), 0);
  if (!function_.Is(variable, Op::kVar)) return std::nullopt;
  if (!loops_) loops_.emplace(module_, function_);
  const std::optional<CountedLoop> testing = loops_->Of(loop_testing_.Get(load.inst()));
  const bool is_tested =
      testing && function_.operand(function_.operand(testing->test, 0).inst(), 0) == load;
  return is_tested ? testing : loops_->Bounding(load.inst());
}

}  // namespace refract::passes
