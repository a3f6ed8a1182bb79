#include "passes/safety/clamp_indices.h"

#include <algorithm>
#include <optional>

#include "ir/rewrite.h"
#include "passes/common/counted_loop.h"
#include "passes/safety/tested_bounds.h"

namespace refract::passes {
namespace {

// Finds an upper bound on a 32-bit integer, read as unsigned.
class UpperBounds {
 public:
  UpperBounds(const ir::Module& module, const ir::Function& function, bool uses_tests)
      : module_(module), function_(function), uses_tests_(uses_tests) {}

  // Whether the index of an access or an extract is always less than the number of
  // elements.
  bool IsInRange(InstId inst, const ir::Type& indexed);

 private:
  static constexpr uint64_t kAnything = UINT32_MAX;
  static constexpr int kMaxDepth = 6;

  uint64_t Of(Value value, int depth = 0);
  uint64_t OfResult(InstId inst, int depth);
  uint64_t OfLoad(InstId load);

  const ir::Module& module_;
  const ir::Function& function_;
  bool uses_tests_;
  std::optional<CountedLoops> loops_;
  std::optional<TestedBounds> tests_;
  InstId user_;  // The instruction whose index we are looking at.
};

bool UpperBounds::IsInRange(InstId inst, const ir::Type& indexed) {
  const Value index = function_.operand(inst, 1);
  if (uses_tests_ && !tests_ && index.inst()) tests_.emplace(module_, function_);
  user_ = inst;
  return Of(index) < std::max(indexed.count, 1U) ||
         (tests_ && indexed.is_runtime_array() &&
          tests_->IsBelowLength(index, function_.operand(inst, 0), inst));
}

uint64_t UpperBounds::Of(Value value, int depth) {
  const ir::TypeId type = module_.TypeOf(function_, value);
  if (type != ir::kI32 && type != ir::kU32) return kAnything;
  if (const auto known = module_.IntegerOf(value)) return static_cast<uint32_t>(*known);
  if (!value.inst() || depth == kMaxDepth) return kAnything;
  const std::optional<uint32_t> tested = tests_ ? tests_->Highest(value, user_) : std::nullopt;
  return std::min<uint64_t>(OfResult(value.inst(), depth), tested.value_or(kAnything));
}

uint64_t UpperBounds::OfResult(InstId inst, int depth) {
  const ir::TypeId type = function_[inst].type;
  const auto operand = [&](uint32_t index) {
    return Of(function_.operand(inst, index), depth + 1);
  };
  switch (function_.op(inst)) {
    case Op::kLet:
    case Op::kConvert:
    case Op::kBitcast:
      return operand(0);
    case Op::kAnd:
      return std::min(operand(0), operand(1));
    case Op::kAdd:
      return std::min(operand(0) + operand(1), kAnything);
    case Op::kMul:
      return std::min(operand(0) * operand(1), kAnything);
    case Op::kMin:
      return type == ir::kU32 ? std::min(operand(0), operand(1)) : kAnything;
    case Op::kRemTotal:
      return type == ir::kU32 ? std::max<uint64_t>(operand(1), 1) - 1 : kAnything;
    case Op::kLoad:
      return OfLoad(inst);
    default:
      return kAnything;
  }
}

uint64_t UpperBounds::OfLoad(InstId load) {
  if (!function_.Is(function_.operand(load, 0), Op::kVar)) return kAnything;
  if (!loops_) loops_.emplace(module_, function_);
  const std::optional<CountedLoop> loop = loops_->Bounding(load);
  return loop && loop->lowest >= 0 && loop->highest >= 0 ? loop->highest : kAnything;
}

void Clamp(ir::Builder& b, InstId inst, UpperBounds& bounds) {
  ir::Function& function = b.function();
  const Value base = function.operand(inst, 0);
  const Value index = function.operand(inst, 1);
  const ir::Type type =
      function.op(inst) == Op::kAccess ? b.types()[b.TypeInfo(base).element] : b.TypeInfo(base);
  if (type.is_struct() || bounds.IsInRange(inst, type)) return;

  Value count;  // It is absent if it is known.
  if (type.is_runtime_array()) count = b.Emit(Op::kArrayLength, {base});
  if (type.override_count) count = b.Convert(ir::kU32, type.override_count);
  const Value last = count ? b.Emit(Op::kSub, {count, b.U32(1)}) : b.U32(type.count - 1);
  function.SetOperand(inst, 1, b.Emit(Op::kMin, {b.Convert(ir::kU32, index), last}));
}

}  // namespace

void ClampIndices(ir::Module& module, const Options& options) {
  for (const ir::FunctionId id : module.functions) {
    ir::Function& function = module[id];
    UpperBounds bounds(module, function, options.optimization != Optimization::kNone);
    ir::ForEach(module, function, {Op::kAccess, Op::kExtract}, [&](ir::Builder& b, InstId inst) {
      if (!Has(function[inst].flags, ir::Flags::kChecked)) return;
      Clamp(b, inst, bounds);
      function.SetFlags(inst, Without(function[inst].flags, ir::Flags::kChecked));
    });
  }
}

}  // namespace refract::passes
