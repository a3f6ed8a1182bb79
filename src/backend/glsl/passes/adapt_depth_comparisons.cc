#include "backend/glsl/passes/adapt_depth_comparisons.h"

#include "ir/ops/formula.h"
#include "ir/rewrite.h"

namespace refract::glsl {
namespace {

using enum ir::Op;

// Returns where a direction meets its face of the cube, from 0 to 1 along each axis.
Value PointOnFace(Builder& b, Value direction) {
  const ir::Formula f(b);
  const Value size = b.Named("magnitude", f(kAbs, {direction}));
  const Value on_cube = b.Named("on_cube", f(kDiv, {direction, b.Splat(f.Reduce(kMax, size), 3)}));
  // The lane of the face's own axis is now 1 or -1, which mirrors the opposite face.
  const Value x = b.Extract(on_cube, 0);
  const Value y = b.Extract(on_cube, 1);
  const Value z = b.Extract(on_cube, 2);
  const TypeId pair = b.types().Vector(ir::kF32, 2);
  const Value down = f(kNeg, {y});
  const Value on_x = b.Construct(pair, {f(kNeg, {f(kMul, {x, z})}), down});
  const Value on_y = b.Construct(pair, {x, f(kMul, {y, z})});
  const Value on_z = b.Construct(pair, {f(kMul, {z, x}), down});

  const Value width = b.Extract(size, 0);
  const Value height = b.Extract(size, 1);
  const Value is_on_z = f(kGe, {b.Extract(size, 2), f(kMax, {width, height})});
  const Value centered =
      f(kSelect, {is_on_z, on_z, f(kSelect, {f(kGe, {height, width}), on_y, on_x})});
  const Value half = b.FloatLike(centered, 0.5);
  return f(kAdd, {f(kMul, {centered, half}), half});
}

Value BlendGathered(Builder& b, ValueList operands) {
  const ir::Formula f(b);
  operands[ir::kLevel] = {};
  const Value lit = b.Named("comparisons", b.Emit(kTextureGather, operands));
  const Value point = PointOnFace(b, operands[ir::kCoordinates]);
  const Value size =
      b.Convert(b.TypeOf(point), b.QueryTexture(kTextureSize, operands[ir::kTexture]));
  const Value weights =
      b.Named("weights", f(kFract, {f(kSub, {f(kMul, {point, size}), b.FloatLike(point, 0.5)})}));
  const auto row = [&](uint32_t left, uint32_t right) {
    return f(kMix, {b.Extract(lit, left), b.Extract(lit, right), b.Extract(weights, 0)});
  };
  return f(kMix, {row(3, 2), row(0, 1), b.Extract(weights, 1)});
}

void Adapt(Builder& b, InstId sample) {
  ir::Module& module = b.module();
  ValueList operands = b.function().operands(sample);
  const ir::Texture texture = b.TypeInfo(operands[ir::kTexture]).texture;
  const bool is_cube = texture.dimension == ir::Dimension::kCube;
  if (!operands[ir::kDepthReference] || (!is_cube && !texture.arrayed)) return;

  const Value level = operands[ir::kLevel];
  const bool is_cube_array = is_cube && texture.arrayed;
  if ((level && !module.IsZero(level)) || (operands[ir::kBias] && texture.arrayed) ||
      (operands[ir::kGradientX] && is_cube_array)) {
    Refuse(b.span(),
           "GLSL cannot choose the mip level in this way when it compares depths in an "
           "array or a cube");
  }
  const Value coordinates = operands[ir::kCoordinates];
  if (level && is_cube_array) {
    // The other stages have no derivatives, and so sample level 0 when they state no level.
    if (module.entry_points.front().stage == Stage::kFragment) {
      return b.function().Replace(sample, BlendGathered(b, operands));
    }
  } else if (level) {
    operands[ir::kGradientX] = operands[ir::kGradientY] = module.Zero(b.TypeOf(coordinates));
  } else if (operands[ir::kTexelOffset] && !operands[ir::kGradientX]) {
    operands[ir::kGradientX] = b.Emit(kDpdx, {coordinates});
    operands[ir::kGradientY] = b.Emit(kDpdy, {coordinates});
  }
  operands[ir::kLevel] = {};
  b.function().Rewrite(sample, kTextureSample, operands);
}

}  // namespace

void AdaptDepthComparisons(ir::Module& module) { ir::ForEach(module, {kTextureSample}, Adapt); }

}  // namespace refract::glsl
