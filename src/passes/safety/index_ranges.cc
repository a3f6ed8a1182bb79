#include "passes/safety/index_ranges.h"

#include <algorithm>
#include <bit>

#include "ir/analysis.h"

namespace refract::passes {
namespace {

// Bounds are worked out in 64 bits, so one that is above this shows that the value may wrap.
constexpr uint64_t kAnything = UINT32_MAX;
constexpr uint32_t kWordBits = 32;
// These keep the cost of each index constant.
constexpr int kMaxDepth = 6;
constexpr size_t kMaxCalls = 4;

std::optional<FunctionInputs::Workgroup> FindLargestWorkgroup(const ir::Module& module) {
  std::optional<FunctionInputs::Workgroup> largest;
  for (const ir::EntryPoint& entry : module.entry_points) {
    if (entry.stage != Stage::kCompute) continue;
    const std::optional<std::array<uint32_t, 3>> size = module.WorkgroupSizeOf(entry);
    if (!size) return std::nullopt;
    if (!largest) largest.emplace();
    uint64_t invocations = 1;
    for (size_t axis = 0; axis < size->size(); ++axis) {
      largest->size[axis] = std::max<uint64_t>(largest->size[axis], (*size)[axis]);
      invocations = std::min(invocations * (*size)[axis], kAnything + 1);
    }
    largest->invocations = std::max(largest->invocations, invocations);
  }
  return largest;
}

}  // namespace

FunctionInputs::FunctionInputs(const ir::Module& module)
    : module_(module), largest_workgroup_(FindLargestWorkgroup(module)) {}

std::span<const FunctionInputs::Call> FunctionInputs::CallsOf(FunctionId callee) {
  if (calls_) return (*calls_)[callee];
  calls_.emplace();
  for (const FunctionId id : module_.functions) {
    const ir::Function& function = module_[id];
    if (!function.MayUse({Op::kCall})) continue;
    for (const InstId inst : function.AllInsts()) {
      if (function.op(inst) == Op::kCall)
        (*calls_)[function.operand(inst, 0).function()].push_back({id, inst});
    }
  }
  return (*calls_)[callee];
}

bool IndexRanges::IsInRange(InstId inst, const ir::Type& indexed) {
  const Value index = function_.operand(inst, 1);
  if (uses_tests_ && !tests_ && index.inst()) tests_.emplace(module_, function_);
  user_ = inst;
  if (!indexed.is_runtime_array()) return Highest(index) < indexed.count;
  return module_.IsZero(ir::LookThrough(function_, index)) ||
         (tests_ && tests_->IsBelowLength(index, function_.operand(inst, 0), inst));
}

uint64_t IndexRanges::Highest(Value value, int depth) {
  const ir::TypeId type = module_.TypeOf(function_, value);
  if (type != ir::kI32 && type != ir::kU32) return kAnything;
  if (const auto known = module_.IntegerOf(value)) return static_cast<uint32_t>(*known);
  if (!value.inst() || depth == kMaxDepth) return kAnything;
  const std::optional<uint32_t> tested = tests_ ? tests_->Highest(value, user_) : std::nullopt;
  return std::min<uint64_t>(HighestResult(value.inst(), depth), tested.value_or(kAnything));
}

uint64_t IndexRanges::HighestResult(InstId inst, int depth) {
  const bool is_unsigned = function_[inst].type == ir::kU32;
  const auto operand = [&](uint32_t index) {
    return Highest(function_.operand(inst, index), depth + 1);
  };
  switch (function_.op(inst)) {
    case Op::kLet:
    case Op::kConvert:
    case Op::kBitcast:
      return operand(0);
    case Op::kSelect:
      return std::max(operand(1), operand(2));
    case Op::kAnd:
      return std::min(operand(0), operand(1));
    case Op::kOr:
    case Op::kXor:
      // Neither can set a bit above the highest bit of its operands.
      return std::bit_ceil(std::max(operand(0), operand(1)) + 1) - 1;
    case Op::kAdd:
      return operand(0) + operand(1);
    case Op::kSub:
      return HighestDifference(inst, depth);
    case Op::kMul:
      return operand(0) * operand(1);
    case Op::kMin:
      return is_unsigned ? std::min(operand(0), operand(1)) : kAnything;
    case Op::kDivTotal:
      return is_unsigned ? operand(0) / std::max(KnownOperand(inst, 1).value_or(1), 1U) : kAnything;
    case Op::kRemTotal:
      return is_unsigned ? std::max<uint64_t>(operand(1), 1) - 1 : kAnything;
    case Op::kShlMasked: {
      const uint64_t count = operand(1);
      return count < kWordBits ? operand(0) << count : kAnything;
    }
    case Op::kShrMasked: {
      // A negative number stays negative.
      const uint64_t shifted = operand(0);
      if (!is_unsigned && shifted > INT32_MAX) return kAnything;
      return shifted >> (KnownOperand(inst, 1).value_or(0) % kWordBits);
    }
    case Op::kLocalIndex:
      return inputs_.largest_workgroup() ? inputs_.largest_workgroup()->invocations - 1 : kAnything;
    case Op::kParameter:
      return HighestArgument(inst, std::nullopt);
    case Op::kExtract:
      return HighestLane(function_.operand(inst, 0), KnownOperand(inst, 1));
    case Op::kLoad:
      return HighestLoad(inst);
    default:
      return kAnything;
  }
}

// `a - b` is at most `a`, but only if `b` is, because otherwise it wraps.
uint64_t IndexRanges::HighestDifference(InstId inst, int depth) {
  const Value a = function_.operand(inst, 0);
  const Value b = function_.operand(inst, 1);
  if (const std::optional<uint32_t> known = KnownOperand(inst, 0)) {
    return Highest(b, depth + 1) <= *known ? *known : kAnything;
  }
  if (!tests_ || !tests_->IsAtLeast(a, b, user_)) return kAnything;
  // If the bound is less than `b`, the tests contradict each other and this code never runs.
  const uint64_t highest = Highest(a, depth + 1);
  return highest - std::min<uint64_t>(highest, KnownOperand(inst, 1).value_or(0));
}

uint64_t IndexRanges::HighestLane(Value vector, std::optional<uint32_t> lane) {
  const ir::Type type = module_.types[module_.TypeOf(function_, vector)];
  if (!type.is_vector() || !lane || *lane >= type.count) return kAnything;
  vector = ir::LookThrough(function_, vector);
  if (function_.Is(vector, Op::kSwizzle)) {
    lane = KnownOperand(vector.inst(), 1 + *lane);
    vector = ir::LookThrough(function_, function_.operand(vector.inst(), 0));
  }
  if (function_.Is(vector, Op::kParameter)) return HighestArgument(vector.inst(), lane);
  const std::optional<FunctionInputs::Workgroup>& workgroup = inputs_.largest_workgroup();
  return workgroup && function_.Is(vector, Op::kLocalId) ? workgroup->size.at(lane.value()) - 1
                                                         : kAnything;
}

// A parameter, or a lane of one, is at most the highest that any call passes.
uint64_t IndexRanges::HighestArgument(InstId parameter, std::optional<uint32_t> lane) {
  if (is_for_callee_) return kAnything;
  const std::span<const FunctionInputs::Call> calls = inputs_.CallsOf(id_);
  if (calls.empty() || calls.size() > kMaxCalls) return kAnything;
  const auto position = static_cast<uint32_t>(std::ranges::find(function_.parameters, parameter) -
                                              function_.parameters.begin());
  uint64_t highest = 0;
  for (const auto& [caller, call] : calls) {
    IndexRanges ranges(module_, caller, inputs_, /*uses_tests=*/false);
    ranges.is_for_callee_ = true;
    const Value argument = module_[caller].operand(call, 1 + position);
    highest =
        std::max(highest, lane ? ranges.HighestLane(argument, lane) : ranges.Highest(argument));
  }
  return highest;
}

uint64_t IndexRanges::HighestLoad(InstId load) {
  if (is_for_callee_ || !function_.Is(function_.operand(load, 0), Op::kVar)) return kAnything;
  if (!loops_) loops_.emplace(module_, function_);
  const std::optional<CountedLoop> loop = loops_->Bounding(load);
  return loop && loop->lowest >= 0 && loop->highest >= 0 ? loop->highest : kAnything;
}

std::optional<uint32_t> IndexRanges::KnownOperand(InstId inst, uint32_t index) const {
  const std::optional<int64_t> known =
      module_.IntegerOf(ir::LookThrough(function_, function_.operand(inst, index)));
  return known ? std::optional(static_cast<uint32_t>(*known)) : std::nullopt;
}

}  // namespace refract::passes
