#include "passes/workarounds/textures.h"

#include <array>

#include "ir/ops/formula.h"
#include "ir/rewrite.h"

namespace refract::workarounds {
namespace {

using enum ir::Op;

ir::Dimension DimensionOf(const Builder& b, const ir::ValueList& operands) {
  return b.TypeInfo(operands[ir::kTexture]).texture.dimension;
}

Value SizeOf(Builder& b, Value texture) {
  return b.Convert(b.types().Vector(ir::kF32, 2), b.QueryTexture(kTextureSize, texture));
}

// Returns the lane of `vector` for the axis on which `direction` is longest. As in Vulkan, a tie
// goes to z, and then to y.
Value MajorLane(Builder& b, Value direction, Value vector) {
  const ir::Formula f(b);
  const Value lengths = f(kAbs, {direction});
  const std::array<Value, 3> length = {b.Extract(lengths, 0), b.Extract(lengths, 1),
                                       b.Extract(lengths, 2)};
  const Value y_or_x =
      f(kSelect, {f(kGe, {length[1], length[0]}), b.Extract(vector, 1), b.Extract(vector, 0)});
  const Value z_wins = f(kGe, {length[2], f(kMax, {length[0], length[1]})});
  return f(kSelect, {z_wins, b.Extract(vector, 2), y_or_x});
}

Value BlendGatheredComparisons(Builder& b, ir::ValueList operands) {
  const ir::Formula f(b);
  const Value size = SizeOf(b, operands[ir::kTexture]);
  const Value texels =
      f(kSub, {f(kMul, {operands[ir::kCoordinates], size}), b.FloatLike(size, 0.5)});
  const Value first = f(kFloor, {texels});
  const Value weights = f(kSub, {texels, first});
  // We gather at the corner that the four texels share. Otherwise the driver's rounding could pick
  // different texels from those that the weights were computed for.
  operands[ir::kCoordinates] = f(kDiv, {f(kAdd, {first, b.Like(first, 1)}), size});
  operands[ir::kLevel] = {};
  const Value results = b.Emit(kTextureGather, operands);
  // A gather gives the texels at (0, 1), (1, 1), (1, 0) and (0, 0).
  const auto blend_row = [&](uint32_t left, uint32_t right) {
    return f(kMix, {b.Extract(results, left), b.Extract(results, right), b.Extract(weights, 0)});
  };
  return f(kMix, {blend_row(3, 2), blend_row(0, 1), b.Extract(weights, 1)});
}

}  // namespace

void KeepCubeGradientsOnFace(ir::Module& module) {
  ir::ForEach(module, {kTextureSample}, [](Builder& b, InstId inst) {
    ir::ValueList operands = b.function().operands(inst);
    if (!operands[ir::kGradientX] || DimensionOf(b, operands) != ir::Dimension::kCube) return;
    const ir::Formula f(b);
    const ir::Inst sample = b.function()[inst];
    const Value direction = operands[ir::kCoordinates];
    const Value major = MajorLane(b, direction, direction);
    const Value half_face = f(kAbs, {major});

    Value reach = b.Like(major, 0);  // How far from the face's centre the steps end, per axis.
    Value longest_step = reach;
    for (const ir::TextureOperand which : {ir::kGradientX, ir::kGradientY}) {
      // The part of a gradient that lies along the direction does not move the sample.
      const Value outward = f(kDiv, {MajorLane(b, direction, operands[which]), major});
      const Value step = f(kSub, {operands[which], f(kMul, {direction, b.Splat(outward, 3)})});
      operands[which] = step;
      reach = f(kMax, {reach, f.Reduce(kMax, f(kAbs, {f(kAdd, {direction, step})}))});
      longest_step = f(kMax, {longest_step, f(kLength, {step})});
    }

    const auto emit_sample = [&] { return b.Emit(kTextureSample, operands, sample.flags); };
    const auto sample_by_level = [&] {
      const Value width = b.Extract(SizeOf(b, operands[ir::kTexture]), 0);
      const Value faces = f(kDiv, {longest_step, f(kAdd, {half_face, half_face})});
      operands[ir::kLevel] = f(kLog2, {f(kMul, {faces, width})});
      operands[ir::kGradientX] = operands[ir::kGradientY] = {};
      return emit_sample();
    };
    // The margin allows for rounding in the step's major lane, which should be zero.
    const Value edge = f(kMul, {half_face, b.FloatLike(major, 1 + 0x1p-16)});
    const Value stays = f(kLe, {reach, edge});
    b.function().Replace(inst, b.IfElse(stays, sample.type, emit_sample, sample_by_level));
  });
}

void CompareDepthsByGathering(ir::Module& module) {
  ir::ForEach(module, {kTextureSample}, [](Builder& b, InstId inst) {
    const ir::ValueList operands = b.function().operands(inst);
    if (!operands[ir::kDepthReference] || DimensionOf(b, operands) != ir::Dimension::k2D) return;
    const auto gather = [&] { return BlendGatheredComparisons(b, operands); };
    if (operands[ir::kLevel]) return b.function().Replace(inst, gather());
    // A gather reads only level 0, so we use it only if the texture has no other. All invocations
    // take the same branch, as derivatives require.
    const ir::Inst sample = b.function()[inst];
    const auto emit_sample = [&] { return b.Emit(kTextureSample, operands, sample.flags); };
    const Value is_flat =
        b.Emit(kEq, {b.QueryTexture(kTextureLevels, operands[ir::kTexture]), b.U32(1)});
    b.function().Replace(inst, b.IfElse(is_flat, sample.type, gather, emit_sample));
  });
}

}  // namespace refract::workarounds
