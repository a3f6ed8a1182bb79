#include "passes/shader/element_choice.h"

namespace refract::passes {
namespace {

bool TakesImplicitLevel(Op op, Values operands) {
  return op == Op::kTextureSample && !operands[ir::kLevel] && !operands[ir::kGradientX];
}

class Chooser {
 public:
  Chooser(ir::Builder& builder, InstId op, Budget& cases)
      : b_(builder),
        op_(builder.function()[op]),
        operands_(builder.function().operands(op)),
        cases_(cases) {}

  // Returns the op's result, if it has one.
  Value Run(std::span<const ElementChoice> choices) {
    if (TakesImplicitLevel(op_.op, operands_)) return SampleAll(choices);
    if (op_.type != ir::kVoid) result_ = b_.Named("chosen", b_.Var(op_.type));
    Branch(choices);
    return result_ ? b_.Load(result_) : Value();
  }

 private:
  Value EmitOp() {
    cases_.Spend(1, b_.span());
    return b_.Emit(op_.op, op_.type, operands_, op_.flags);
  }

  void Branch(std::span<const ElementChoice> choices) {
    if (choices.empty()) {
      const Value value = EmitOp();
      if (result_) b_.Store(result_, value);
      return;
    }
    const ElementChoice& choice = choices.front();
    const InstId branch = b_.Switch(choice.index);
    for (uint32_t element = 0; element < choice.elements.size(); ++element) {
      const bool is_last = element + 1 == choice.elements.size();
      const ir::BlockId block =
          is_last ? b_.AddCase(branch, {}, true) : b_.AddCase(branch, {b_.U32(element)});
      b_.Within(block, [&] {
        operands_[choice.operand] = b_.Load(choice.elements[element]);
        Branch(choices.subspan(1));
      });
    }
  }

  // Samples every element in uniform control flow, and keeps the chosen one's result.
  Value SampleAll(std::span<const ElementChoice> choices) {
    if (choices.empty()) return EmitOp();
    const ElementChoice& choice = choices.front();
    Value kept;
    for (uint32_t element = 0; element < choice.elements.size(); ++element) {
      operands_[choice.operand] = b_.Load(choice.elements[element]);
      const Value sample = b_.Named("sampled", b_.Emit(Op::kLet, {SampleAll(choices.subspan(1))}));
      kept = kept ? b_.Emit(Op::kSelect,
                            {b_.Emit(Op::kGe, {choice.index, b_.U32(element)}), sample, kept})
                  : sample;
    }
    return kept;
  }

  ir::Builder& b_;
  ir::Inst op_;
  ir::ValueList operands_;
  Budget& cases_;
  Value result_;  // A variable.
};

}  // namespace

void TakeGradients(ir::Builder& b, InstId op) {
  ir::Function& function = b.function();
  if (!TakesImplicitLevel(function.op(op), function.operands(op))) return;
  const Value coordinates = function.operand(op, ir::kCoordinates);
  Value scale;
  if (const Value bias = function.operand(op, ir::kBias)) {
    // WGSL clamps a bias to this range. Each doubling of the gradients adds one to the level.
    const Value clamped =
        b.Emit(Op::kClamp, {bias, b.FloatLike(bias, -16), b.FloatLike(bias, 15.99)});
    scale = b.Splat(b.Emit(Op::kExp2, {clamped}), b.TypeInfo(coordinates).lanes());
    function.SetOperand(op, ir::kBias, {});
  }
  for (const ir::TextureOperand axis : {ir::kGradientX, ir::kGradientY}) {
    const Value gradient = b.Emit(axis == ir::kGradientX ? Op::kDpdx : Op::kDpdy, {coordinates});
    function.SetOperand(op, axis, scale ? b.Emit(Op::kMul, {gradient, scale}) : gradient);
  }
}

void ChooseElements(ir::Builder& builder, InstId op, std::span<const ElementChoice> choices,
                    Budget& cases) {
  // Not every target takes gradients for depth and 1D textures.
  const ir::Texture texture =
      builder.TypeInfo(builder.function().operand(op, ir::kTexture)).texture;
  if (texture.kind != ir::TextureClass::kDepth && texture.dimension != ir::Dimension::k1D)
    TakeGradients(builder, op);
  const Value result = Chooser(builder, op, cases).Run(choices);
  result ? builder.function().Replace(op, result) : builder.function().Remove(op);
}

}  // namespace refract::passes
