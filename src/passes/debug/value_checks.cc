#include "passes/debug/value_checks.h"

#include <algorithm>
#include <string>

#include "base/concat.h"
#include "ir/composites.h"
#include "ir/op_table.h"
#include "passes/debug/helpers.h"
#include "passes/debug/value_text.h"

namespace refract::passes::debug {
namespace {

using enum ir::Op;

// A negative number becomes a large one, so that one comparison covers both ends.
Value AsUnsigned(Builder& builder, Value value) {
  const TypeId scalar = builder.TypeInfo(value).bits == 64 ? ir::kU64 : ir::kU32;
  return builder.Convert(builder.types().WithScalar(builder.TypeOf(value), scalar), value);
}

std::string_view DescribeLength(const ir::Type& type) {
  if (type.is_vector()) return "the vector has $ components";
  return type.is_matrix() ? "the matrix has $ columns" : "the array's length is $";
}

// An operand of a texture op, and the query that gives its bound.
struct Bounded {
  ir::TextureOperand operand;
  Op query;
  std::string_view message;
};
// The level comes first, because the size depends on it.
constexpr Bounded kBounded[] = {
    {ir::kLevel, kTextureLevels, "level $ is out of range: the number of levels is $"},
    {ir::kCoordinates, kTextureSize, "texel $ is out of range: the texture's size is $"},
    {ir::kLayer, kTextureLayers, "layer $ is out of range: the number of layers is $"},
    {ir::kSampleNumber, kTextureSamples, "sample $ is out of range: the number of samples is $"}};

// We test the exponent's bits, because a driver may assume that floats are finite.
Value HasFiniteBits(Builder& builder, Value value) {
  const ir::Type type = builder.TypeInfo(value);
  if (type.is_composite()) {
    Value all = HasFiniteBits(builder, builder.Extract(value, 0));
    for (uint32_t index = 1; index < type.count; ++index) {
      all = builder.Emit(kAnd, {all, HasFiniteBits(builder, builder.Extract(value, index))});
    }
    return all;
  }
  ValueList words;
  ShowValue(builder, value, words);
  const Value exponent = builder.U32(type.bits == 64 ? 0x7FF00000 : 0x7F800000);
  return builder.Emit(kNe, {builder.Emit(kAnd, {words.back(), exponent}), exponent});
}

bool CanLeaveRange(const Builder& builder, InstId inst) {
  using ir::Category;
  constexpr ir::OpSet kOps =
      (ir::OpsIn(Category::kArithmetic, Category::kTranscendental, Category::kVector,
                 Category::kMatrix) |
       ir::OpSet{kFma, kMix, kSmoothStep, kSqrt, kInverseSqrt, kLdexp, kDegrees, kQuantizeToF16}) -
      ir::OpSet{kNeg, kTranspose};
  const ir::Function& function = builder.function();
  if (function.op(inst) == kConvert) {
    const ir::Type from = builder.TypeInfo(function.operand(inst, 0));
    const uint32_t bits = builder.TypeInfo(inst).bits;
    return from.of_floats() ? from.bits > bits : bits == 16 && from.bits >= 16;
  }
  if (function.op(inst) != kCall) return kOps.Has(function.op(inst));
  // A builtin that takes no float only decodes or loads one. A collective one depends on the values
  // of other invocations.
  const ValueList operands = function.operands(inst);
  const ir::Function& callee = builder.module()[operands[0].function()];
  return !callee.MayUse(ir::kSubgroupOps | ir::kTextureOps | ir::OpSet{kBarrier}) &&
         std::any_of(operands.begin() + 1, operands.end(),
                     [&](Value operand) { return builder.TypeInfo(operand).of_floats(); });
}

Value HasZeroLane(Builder& builder, Value value) {
  return Combine(builder, kAny, builder.Emit(kEq, {value, builder.Like(value, 0)}));
}

constexpr std::string_view kDivisionMessage = "division by zero: this divides $ by $";
constexpr std::string_view kBriefDivisionMessage = "division by zero";

}  // namespace

void ValueChecks::Record(Builder& builder, std::string_view message, Values values,
                         std::string_view brief) {
  uint32_t words = 0;
  for (const Value value : values) {
    words += CountWords(builder.types(), builder.TypeOf(value), fault_layout::kMostValues);
  }
  const bool fits = words <= fault_layout::kMostValues;
  Fault fault;
  std::string format;
  size_t next = 0;
  for (const char character : fits ? message : brief) {
    format += character == '$' ? ShowValue(builder, values[next++], fault.words)
                               : std::string(1, character);
  }
  fault.message = buffer_.AddMessage(builder.span(), format);
  faults_.Record(builder, fault);
}

Value ValueChecks::CheckIndex(Builder& builder, InstId inst, const Uses& uses) {
  ir::Function& function = builder.function();
  const Value base = function.operand(inst, 0);
  const Value index = function.operand(inst, 1);
  const bool is_access = function.op(inst) == kAccess;
  const ir::Type type =
      is_access ? builder.types()[builder.TypeInfo(base).element] : builder.TypeInfo(base);
  const std::optional<int64_t> known = builder.module().IntegerOf(index);
  if (type.is_struct() || (known && *known >= 0 && *known < type.count)) return {};
  // C may take the address of the element that follows the last.
  if (buffer_.is_for_kernels() && is_access &&
      (type.count == 0 || !uses.IsOnlyDereferenced(inst))) {
    return {};
  }
  const Value length =
      type.is_runtime_array() ? builder.Emit(kArrayLength, {base}) : builder.U32(type.count);
  const Value position = AsUnsigned(builder, index);
  const Value bound = builder.Convert(builder.TypeOf(position), length);
  const Value is_inside = builder.Named("is_inside", builder.Emit(kLt, {position, bound}));
  const Value last = builder.Emit(kSub, {bound, builder.Like(bound, 1)});
  function.SetOperand(inst, 1, builder.Emit(kSelect, {is_inside, position, last}));

  const Value failed = uses.IfUsed(builder, inst, [&] { return builder.Emit(kNot, {is_inside}); });
  builder.IfThen(failed, [&] {
    Record(builder, Concat("index $ is out of range: ", DescribeLength(type)), {index, length});
  });
  return is_inside;
}

void ValueChecks::CheckTexel(Builder& builder, InstId inst, const Uses& uses) {
  const ir::Function& function = builder.function();
  const Value texture = function.operand(inst, ir::kTexture);
  if (function.operand(inst, ir::kSampler) ||
      builder.TypeInfo(texture).texture.kind == ir::TextureClass::kAttachment) {
    return;
  }
  Value level = function.operand(inst, ir::kLevel);
  Value is_inside;
  for (const Bounded& bounded : kBounded) {
    const Value value = function.operand(inst, bounded.operand);
    if (!value || builder.module().IsZero(value)) continue;
    builder.MoveBefore(inst);
    const Value bound = builder.QueryTexture(bounded.query, texture,
                                             bounded.query == kTextureSize ? level : Value());
    const Value position = AsUnsigned(builder, value);
    const Value is_below = Combine(builder, kAll, builder.Emit(kLt, {position, bound}));
    if (bounded.operand == ir::kLevel) {
      level = builder.Emit(kSelect, {is_below, position, builder.U32(0)});
    }
    // Only the first operand that is out of range is reported.
    Value is_wrong = builder.Emit(kNot, {is_below});
    if (is_inside) is_wrong = builder.Emit(kAnd, {is_inside, is_wrong});
    is_inside = is_inside ? builder.Emit(kAnd, {is_inside, is_below}) : is_below;
    builder.IfThen(uses.IfUsed(builder, inst, [&] { return is_wrong; }),
                   [&] { Record(builder, bounded.message, {value, bound}); });
  }
  if (is_inside && !Has(function[inst].flags, Flags::kChecked)) RunOnlyIf(builder, inst, is_inside);
}

void ValueChecks::CheckIntegerDivision(Builder& builder, InstId inst, const Uses& uses) {
  ir::Module& module = builder.module();
  ir::Function& function = builder.function();
  const ValueList operands = function.operands(inst);
  const Value divisor = operands[1];
  if (AllLanes(module, divisor, [&](Value lane) { return !module.IsZero(lane); })) return;
  if (function.op(inst) == kDiv || function.op(inst) == kRem) {
    const Value is_zero = builder.Emit(kEq, {divisor, builder.Like(divisor, 0)});
    function.SetOperand(inst, 1,
                        builder.Emit(kSelect, {is_zero, builder.Like(divisor, 1), divisor}));
  }
  builder.IfThen(uses.IfUsed(builder, inst, [&] { return HasZeroLane(builder, divisor); }),
                 [&] { Record(builder, kDivisionMessage, operands, kBriefDivisionMessage); });
}

Value ValueChecks::IsFinite(Builder& builder, Value value) {
  const TypeId type = builder.TypeOf(value);
  const auto body = [](Builder& b, Values x) { b.Emit(kReturn, {HasFiniteBits(b, x[0])}); };
  return builder.Call(
      DefineOnce(is_finite_[type], builder.module(), "is_finite", ir::kBool, {{"x", type}}, body),
      {value});
}

void ValueChecks::CheckFinite(Builder& builder, InstId inst, const Uses& uses) {
  if (!CanLeaveRange(builder, inst)) return;
  const Op op = builder.function().op(inst);
  ValueList operands = builder.function().operands(inst);
  if (op == kCall) operands.erase(operands.begin());
  // An expression such as 1.0f / 0.0f is how a program asks for an infinity.
  if (std::ranges::all_of(operands, [&](Value value) { return builder.module().IsKnown(value); })) {
    return;
  }
  const auto record = [&] {
    std::string message = "NaN or infinity: this makes $ from $";
    for (size_t index = 1; index < operands.size(); ++index) {
      message += index + 1 == operands.size() ? " and $" : ", $";
    }
    ValueList values = operands;
    values.insert(values.begin(), inst);
    Record(builder, message, values, "NaN or infinity: this makes one from finite values");
  };
  const auto is_not_finite = [&] { return builder.Emit(kNot, {IsFinite(builder, inst)}); };
  builder.IfThen(uses.IfUsed(builder, inst, is_not_finite), [&] {
    Value is_new = builder.module().Bool(true);
    for (const Value operand : operands) {
      if (!builder.TypeInfo(operand).of_floats()) continue;
      const Value is_finite = IsFinite(builder, operand);
      is_new = is_new.constant() ? is_finite : builder.Emit(kAnd, {is_new, is_finite});
    }
    builder.IfThen(is_new, [&] {
      if (op == kDiv || op == kRem) {
        builder.IfThen(HasZeroLane(builder, operands[1]),
                       [&] { Record(builder, kDivisionMessage, operands, kBriefDivisionMessage); });
      }
      record();  // This has no effect if a fault has just been recorded.
    });
  });
}

}  // namespace refract::passes::debug
