#include "passes/safety/clamp_indices.h"

#include <algorithm>
#include <optional>

#include "ir/rewrite.h"
#include "passes/common/counted_loop.h"

namespace refract::passes {
namespace {

// Finds an upper bound on a 32-bit integer, read as unsigned.
class UpperBounds {
 public:
  UpperBounds(const ir::Module& module, const ir::Function& function)
      : module_(module), function_(function) {}

  uint64_t Of(Value value, int depth = 0);

 private:
  static constexpr uint64_t kAnything = UINT32_MAX;
  static constexpr int kMaxDepth = 6;

  uint64_t OfLoad(InstId load);

  const ir::Module& module_;
  const ir::Function& function_;
  std::optional<CountedLoops> loops_;
};

uint64_t UpperBounds::Of(Value value, int depth) {
  const ir::TypeId type = module_.TypeOf(function_, value);
  if (type != ir::kI32 && type != ir::kU32) return kAnything;
  if (const auto known = module_.IntegerOf(value)) return static_cast<uint32_t>(*known);
  if (!value.inst() || depth == kMaxDepth) return kAnything;
  const auto operand = [&](uint32_t index) {
    return Of(function_.operand(value.inst(), index), depth + 1);
  };
  switch (function_.op(value.inst())) {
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
      return OfLoad(value.inst());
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
  function.SetFlags(inst, Without(function[inst].flags, ir::Flags::kChecked));
  const Value base = function.operand(inst, 0);
  const Value index = function.operand(inst, 1);
  const ir::Type type =
      function.op(inst) == Op::kAccess ? b.types()[b.TypeInfo(base).element] : b.TypeInfo(base);
  if (type.is_struct() || bounds.Of(index) < std::max(type.count, 1U)) return;

  Value count;  // It is absent if it is known.
  if (type.is_runtime_array()) count = b.Emit(Op::kArrayLength, {base});
  if (type.override_count) count = b.Convert(ir::kU32, type.override_count);
  const Value last = count ? b.Emit(Op::kSub, {count, b.U32(1)}) : b.U32(type.count - 1);
  function.SetOperand(inst, 1, b.Emit(Op::kMin, {b.Convert(ir::kU32, index), last}));
}

}  // namespace

void ClampIndices(ir::Module& module) {
  for (const ir::FunctionId id : module.functions) {
    ir::Function& function = module[id];
    UpperBounds bounds(module, function);
    ir::ForEach(module, function, {Op::kAccess, Op::kExtract}, [&](ir::Builder& b, InstId inst) {
      if (Has(function[inst].flags, ir::Flags::kChecked)) Clamp(b, inst, bounds);
    });
  }
}

}  // namespace refract::passes
