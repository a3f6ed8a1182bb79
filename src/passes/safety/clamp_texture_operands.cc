#include "passes/safety/clamp_texture_operands.h"

#include "ir/op_table.h"
#include "ir/rewrite.h"

namespace refract::passes {
namespace {

constexpr double kLowestBias = -16.0;
constexpr double kHighestBias = 15.99;

// An integer operand, and the query that gives its bound.
struct Bounded {
  ir::TextureOperand operand;
  Op query;
};
// The level comes before the coordinates, whose bound depends on it.
constexpr Bounded kBounded[] = {{ir::kLevel, Op::kTextureLevels},
                                {ir::kCoordinates, Op::kTextureSize},
                                {ir::kLayer, Op::kTextureLayers},
                                {ir::kSampleNumber, Op::kTextureSamples}};

Value Bound(Builder& builder, InstId inst, Op query) {
  const ir::Function& function = builder.function();
  const bool is_of_level = query == Op::kTextureSize && !function.operand(inst, ir::kSampler);
  const Value level = is_of_level ? function.operand(inst, ir::kLevel) : Value();
  return builder.QueryTexture(query, function.operand(inst, ir::kTexture), level);
}

// A negative number becomes a large one, so one comparison covers both ends.
Value AsUnsigned(Builder& builder, Value value) {
  return builder.Convert(builder.types().UnsignedLike(builder.TypeOf(value)), value);
}

void ClampRead(Builder& builder, InstId inst) {
  for (const auto [operand, query] : kBounded) {
    const Value value = builder.function().operand(inst, operand);
    if (!value || builder.module().IsZero(value)) continue;
    const Value bound = Bound(builder, inst, query);
    const Value last = builder.Emit(Op::kSub, {bound, builder.Like(bound, 1)});
    builder.function().SetOperand(inst, operand,
                                  builder.Emit(Op::kMin, {AsUnsigned(builder, value), last}));
  }
}

void GuardWrite(Builder& builder, InstId inst) {
  ir::Function& function = builder.function();
  Value inside;
  for (const auto [operand, query] : kBounded) {
    const Value value = function.operand(inst, operand);
    if (!value || builder.module().IsZero(value)) continue;
    Value below = builder.Emit(Op::kLt, {AsUnsigned(builder, value), Bound(builder, inst, query)});
    if (builder.TypeInfo(below).is_vector()) below = builder.Emit(Op::kAll, {below});
    inside = inside ? builder.Emit(Op::kAnd, {inside, below}) : below;
  }
  if (inside) function.Place(inst, function.first_block(builder.If(inside)));
}

void ClampLayer(Builder& builder, InstId inst) {
  const Value layer = builder.function().operand(inst, ir::kLayer);
  if (!layer || !builder.TypeInfo(layer).of_signed()) return;
  if (builder.module().IntegerOf(layer).value_or(-1) >= 0) return;
  builder.function().SetOperand(inst, ir::kLayer,
                                builder.Emit(Op::kMax, {layer, builder.Like(layer, 0)}));
}

void ClampBias(Builder& builder, InstId inst) {
  const Value bias = builder.function().operand(inst, ir::kBias);
  if (!bias) return;
  const Value clamped = builder.Emit(Op::kClamp, {bias, builder.FloatLike(bias, kLowestBias),
                                                  builder.FloatLike(bias, kHighestBias)});
  builder.function().SetOperand(inst, ir::kBias, clamped);
}

void ClampToEdge(Builder& builder, InstId inst) {
  const Value point = builder.function().operand(inst, ir::kCoordinates);
  const Value size = builder.Convert(builder.TypeOf(point), Bound(builder, inst, Op::kTextureSize));
  const Value low = builder.Emit(Op::kDiv, {builder.FloatLike(point, 0.5), size});
  const Value high = builder.Emit(Op::kSub, {builder.Like(point, 1), low});
  builder.function().SetOperand(inst, ir::kCoordinates,
                                builder.Emit(Op::kClamp, {point, low, high}));
}

}  // namespace

void ClampTextureOperands(ir::Module& module) {
  ir::ForEach(module, ir::kTextureOps, [](Builder& builder, InstId inst) {
    ir::Function& function = builder.function();
    const ir::Flags flags = function[inst].flags;
    function.SetFlags(inst, Without(flags, ir::Flags::kChecked | ir::Flags::kClampToEdge));
    if (function.operand(inst, ir::kSampler)) {
      // These clamps are part of what sampling means, so even trusted shaders get them.
      ClampBias(builder, inst);
      ClampLayer(builder, inst);
      if (Has(flags, ir::Flags::kClampToEdge)) ClampToEdge(builder, inst);
    } else if (Has(flags, ir::Flags::kChecked)) {
      (function.op(inst) == Op::kTextureStore ? GuardWrite : ClampRead)(builder, inst);
    }
  });
}

}  // namespace refract::passes
