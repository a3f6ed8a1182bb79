#include "frontend/wgsl/element_choice.h"

#include <utility>

namespace refract::wgsl {
namespace {

class Chooser {
 public:
  Chooser(ir::Builder& builder, InstId op, Budget& cases)
      : b_(builder),
        op_(builder.function()[op]),
        operands_(builder.function().operands(op)),
        cases_(cases) {}

  // Returns the op's result, if it has one.
  Value Run(std::span<const ElementChoice> choices) {
    // Neighboring fragments may take different cases, and derivatives are undefined in those.
    if (op_.op == Op::kTextureSample && !operands_[ir::kLevel] && !operands_[ir::kGradientX]) {
      const ir::Texture texture = b_.TypeInfo(operands_[ir::kTexture]).texture;
      // Not every target takes gradients for these textures.
      if (texture.kind == ir::TextureClass::kDepth || texture.dimension == ir::Dimension::k1D) {
        return SampleAll(choices);
      }
      TakeGradients();
    }
    if (op_.type != ir::kVoid) result_ = b_.Named("chosen", b_.Var(op_.type));
    Branch(choices);
    return result_ ? b_.Load(result_) : Value();
  }

 private:
  Value EmitOp() {
    cases_.Spend(1, b_.span());
    return b_.Emit(op_.op, op_.type, operands_, op_.flags);
  }

  void TakeGradients() {
    const Value coordinates = operands_[ir::kCoordinates];
    operands_[ir::kGradientX] = b_.Emit(Op::kDpdx, {coordinates});
    operands_[ir::kGradientY] = b_.Emit(Op::kDpdy, {coordinates});
    Value bias = std::exchange(operands_[ir::kBias], {});
    if (!bias) return;
    // WGSL clamps a bias to this range. Each doubling of the gradients adds one to the level.
    bias = b_.Emit(Op::kClamp, {bias, b_.FloatLike(bias, -16), b_.FloatLike(bias, 15.99)});
    const Value scale = b_.Splat(b_.Emit(Op::kExp2, {bias}), b_.TypeInfo(coordinates).lanes());
    for (const ir::TextureOperand gradient : {ir::kGradientX, ir::kGradientY}) {
      operands_[gradient] = b_.Emit(Op::kMul, {operands_[gradient], scale});
    }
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

void ChooseElements(ir::Builder& builder, InstId op, std::span<const ElementChoice> choices,
                    Budget& cases) {
  const Value result = Chooser(builder, op, cases).Run(choices);
  result ? builder.function().Replace(op, result) : builder.function().Remove(op);
}

}  // namespace refract::wgsl
