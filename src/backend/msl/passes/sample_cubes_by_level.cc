#include "backend/msl/passes/sample_cubes_by_level.h"

#include <array>
#include <initializer_list>

#include "ir/rewrite.h"

namespace refract::msl {
namespace {

// Keeps the logarithm finite when both gradients are zero.
constexpr double kLeastFootprint = 1e-30;

Value Swizzle(Builder& builder, Value vector, std::initializer_list<uint32_t> lanes) {
  return builder.Swizzle(vector, {lanes.begin(), lanes.size()});
}

// Adds a function that computes the mip level. The coordinates on a face are the direction's two
// minor components divided by its major one, and run from -1 to 1. The level is log2 of the length,
// in texels on the face, of the longer gradient.
ir::FunctionId AddCubeLevel(ir::Module& module) {
  const ir::FunctionId id = module.AddFunction("cube_level", ir::kF32);
  ir::Function& function = module[id];
  Builder builder(module, function);
  const ir::TypeId vector = module.types.Vector(ir::kF32, 3);
  const Value direction = function.AddParameter(vector, module.names.Intern("direction"));
  const std::array gradients = {function.AddParameter(vector, module.names.Intern("along_x")),
                                function.AddParameter(vector, module.names.Intern("along_y"))};
  const Value width = function.AddParameter(ir::kF32, module.names.Intern("width"));

  const Value size = builder.Named("size", builder.Emit(Op::kAbs, {direction}));
  const ir::ValueList sizes = {builder.Extract(size, 0), builder.Extract(size, 1),
                               builder.Extract(size, 2)};
  const Value greater_of_x_and_y = builder.Emit(Op::kMax, {sizes[0], sizes[1]});
  const Value is_z = builder.Named("is_z", builder.Emit(Op::kGe, {sizes[2], greater_of_x_and_y}));
  const Value is_y = builder.Named("is_y", builder.Emit(Op::kGe, {sizes[1], sizes[0]}));
  const auto with_major_last = [&](Value value) {
    const Value y_or_x = builder.Emit(Op::kSelect, {is_y, Swizzle(builder, value, {2, 0, 1}),
                                                    Swizzle(builder, value, {1, 2, 0})});
    return builder.Emit(Op::kSelect, {is_z, value, y_or_x});
  };

  const Value point = builder.Named("point", with_major_last(direction));
  const Value major = builder.Named("major", builder.Splat(builder.Extract(point, 2), 2));
  const Value on_face =
      builder.Named("on_face", builder.Emit(Op::kDiv, {Swizzle(builder, point, {0, 1}), major}));
  const Value half_width = builder.Emit(Op::kMul, {width, builder.FloatLike(width, 0.5)});
  const Value scale =
      builder.Named("scale", builder.Emit(Op::kDiv, {builder.Splat(half_width, 2), major}));

  Value footprint = module.Float(ir::kF32, kLeastFootprint);  // The square of that length.
  for (const Value gradient : gradients) {
    const Value change = builder.Named("change", with_major_last(gradient));
    const Value drift = builder.Emit(Op::kMul, {on_face, Swizzle(builder, change, {2, 2})});
    const Value across = builder.Emit(Op::kSub, {Swizzle(builder, change, {0, 1}), drift});
    const Value texels = builder.Named("texels", builder.Emit(Op::kMul, {across, scale}));
    footprint = builder.Emit(Op::kMax, {footprint, builder.Emit(Op::kDot, {texels, texels})});
  }
  const Value twice = builder.Emit(Op::kLog2, {footprint});
  builder.Emit(Op::kReturn, {builder.Emit(Op::kMul, {twice, builder.FloatLike(twice, 0.5)})});
  return id;
}

}  // namespace

void SampleCubesByLevel(ir::Module& module) {
  ir::FunctionId cube_level;
  ir::ForEach(module, {Op::kTextureSample}, [&](Builder& builder, ir::InstId inst) {
    ir::ValueList operands = builder.function().operands(inst);
    const ir::Texture texture = builder.TypeInfo(operands[ir::kTexture]).texture;
    if (texture.dimension != ir::Dimension::kCube || !operands[ir::kGradientX]) return;
    if (!cube_level) cube_level = AddCubeLevel(module);

    const Value width =
        builder.Extract(builder.QueryTexture(Op::kTextureSize, operands[ir::kTexture]), 0);
    operands[ir::kLevel] =
        builder.Call(cube_level, {operands[ir::kCoordinates], operands[ir::kGradientX],
                                  operands[ir::kGradientY], builder.Convert(ir::kF32, width)});
    operands[ir::kGradientX] = operands[ir::kGradientY] = {};
    builder.function().Rewrite(inst, Op::kTextureSample, operands);
  });
}

}  // namespace refract::msl
