#include "backend/wgsl/passes/add_wgsl_polyfills.h"

#include <algorithm>
#include <cstdint>

#include "backend/text/passes/float_bits.h"
#include "backend/text/passes/polyfills.h"
#include "ir/ops/formula.h"
#include "ir/rewrite.h"

namespace refract::wgsl_writer {
namespace {

using enum ir::Op;

constexpr int64_t kMostSubgroupLanes = 128;
constexpr uint32_t kQuadLanes = 4;

void ConvertSecondOperand(Builder& b, InstId inst, TypeId scalar) {
  const Value operand = b.function().operand(inst, 1);
  b.function().SetOperand(inst, 1,
                          b.Convert(b.types().WithScalar(b.TypeOf(operand), scalar), operand));
}

void Rewrite(Builder& b, InstId inst, text::Polyfills& polyfills) {
  ir::Function& function = b.function();
  const Op op = function.op(inst);
  const ir::Type type = b.TypeInfo(inst);
  const ValueList operands = function.operands(inst);
  const auto polyfill = [&](const text::Polyfills::Body& body) {
    polyfills.Replace(b, inst, Info(op).name, {"x", "y"}, body);
  };
  switch (op) {
    case kNeg:
    case kNegNoWrap:
      if (type.of_unsigned()) function.Rewrite(inst, kSub, {b.Like(inst, 0), operands[0]});
      return;
    case kFrexpFraction:
    case kFrexpExponent: {
      // wgpu has no frexp for f16. Every f16 is an f32 too, so this gives the same result.
      if (b.TypeInfo(operands[0]).bits != 16) return;
      const Value wide = b.Convert(b.types().WithScalar(b.TypeOf(inst), ir::kF32), operands[0]);
      return function.Replace(inst, b.Convert(b.TypeOf(inst), b.Emit(op, {wide})));
    }
    case kLdexp:
      return ConvertSecondOperand(b, inst, ir::kI32);
    case kIsNan:
    case kIsInf:
      return polyfill([&](Builder& in, Values x) { return text::TestFloatBits(in, op, x[0]); });
    case kMinNumber:
    case kMaxNumber:
      return polyfill(
          [&](Builder& in, Values x) { return text::ExtremeNumber(in, op, x[0], x[1]); });
    case kMulHigh:
      return polyfill([](Builder& in, Values x) { return text::MultiplyHigh(in, x[0], x[1]); });
    case kSubgroupBroadcast:
      if (b.module().IntegerOf(operands[1]).value_or(kMostSubgroupLanes) < kMostSubgroupLanes)
        return;
      return function.Rewrite(inst, kSubgroupShuffle, operands);
    case kQuadBroadcast:  // A lane outside the quad gives an undefined value.
      return function.SetOperand(inst, 1, b.U32(*b.module().IntegerOf(operands[1]) % kQuadLanes));
    default:
      ConvertSecondOperand(b, inst, ir::kU32);
  }
}

// WGSL refuses a pipeline in which an expression of overrides divides by zero, even if that never
// runs. So a size that is not known yet is read from a variable. wgpu would look through a `let`.
void InlineWorkgroupSize(ir::Module& module, const ir::EntryPoint& entry) {
  const auto size = [&](Builder& b) {
    const auto side = [&](uint32_t axis) {
      return b.Convert(ir::kU32, entry.workgroup_size[axis]);
    };
    return ir::Formula(b).Build(module.types.Vector(ir::kU32, 3), side);
  };
  const bool is_known =
      !entry.is_kernel && std::ranges::none_of(entry.workgroup_size,
                                               [&](Value side) { return module.IsSymbolic(side); });
  Value variable;
  ir::ForEach(module, module[entry.function], {kWorkgroupSize}, [&](Builder& b, InstId inst) {
    if (is_known) return b.function().Replace(inst, size(b));
    if (!variable) {
      b.MoveToStart(ir::Function::body());
      const Value initial = size(b);
      variable = b.Named("local_size", b.Var(b.TypeOf(initial), initial));
    }
    b.function().Rewrite(inst, kLoad, {variable});
  });
}

}  // namespace

void AddWgslPolyfills(ir::Module& module) {
  constexpr ir::OpSet kRewritten =
      ir::kShiftOps |
      ir::OpSet{
          kNeg,       kNegNoWrap, kFrexpFraction, kFrexpExponent,     kLdexp,        kIsNan, kIsInf,
          kMinNumber, kMaxNumber, kMulHigh,       kSubgroupBroadcast, kQuadBroadcast};
  text::Polyfills polyfills;
  ir::ForEach(module, kRewritten, [&](Builder& b, InstId inst) { Rewrite(b, inst, polyfills); });

  for (const ir::EntryPoint& entry : module.entry_points) {
    InlineWorkgroupSize(module, entry);
  }
}

}  // namespace refract::wgsl_writer
