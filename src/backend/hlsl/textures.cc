#include <array>

#include "backend/hlsl/dialect.h"
#include "backend/hlsl/registers.h"

namespace refract::hlsl {

using ir::Dimension;
using text::Postfix;

void Dialect::PrintTextureOperation(InstId inst) {
  const Op op = function().op(inst);
  if (op == Op::kTextureSample || op == Op::kTextureGather) return PrintSampling(inst);
  if (op != Op::kTextureLoad && op != Op::kTextureStore) return PrintTextureQuery(inst);

  const ir::Texture texture = TextureOf(inst);
  Put(Postfix(operand(inst, ir::kTexture)));
  if (IsWritable(texture)) {
    Put('[');
    PrintCoordinates(inst, ir::kU32);
    Put(']');
    if (op == Op::kTextureStore) Put(" = ", operand(inst, ir::kTexel));
    return;
  }
  Value level = operand(inst, ir::kLevel);
  if (!level && !texture.multisampled && texture.dimension != Dimension::kBuffer)
    level = module().U32(0);
  Put(".Load(");
  PrintCoordinates(inst, ir::kI32, level);
  if (const Value sample = operand(inst, ir::kSampleNumber)) Put(", ", sample);
  Put(')');
}

// Prints the coordinates, the layer and `last` as one vector.
void Dialect::PrintCoordinates(InstId inst, TypeId scalar, Value last) {
  ValueList parts = {operand(inst, ir::kCoordinates)};
  if (const Value layer = operand(inst, ir::kLayer)) parts.push_back(layer);
  if (last) parts.push_back(last);
  const auto lanes = static_cast<uint32_t>(TypeInfo(parts[0]).lanes() + parts.size() - 1);
  const TypeId type = types().Vector(scalar, lanes);
  if (TypeOf(parts[0]) == type) return Put(parts[0]);
  Put(type, '(', Values(parts), ')');
}

std::string_view Dialect::SamplingMethod(InstId inst) {
  constexpr auto kGathers =
      std::to_array<std::string_view>({"GatherRed", "GatherGreen", "GatherBlue", "GatherAlpha"});
  const bool compares = static_cast<bool>(operand(inst, ir::kDepthReference));
  if (function().op(inst) == Op::kTextureGather) {
    if (TextureOf(inst).kind == ir::TextureClass::kDepth) return compares ? "GatherCmp" : "Gather";
    return kGathers.at(module().IntegerOf(operand(inst, ir::kComponent)).value_or(0));
  }
  if (!TypeInfo(inst).of_floats()) RequireModel(67, "sampling a texture of integers");
  if (const Value level = operand(inst, ir::kLevel)) {
    if (!compares) return "SampleLevel";
    if (module().IsZero(level)) return "SampleCmpLevelZero";
    RequireModel(67, "a depth comparison at a level other than 0");
    return "SampleCmpLevel";
  }
  const bool has_bias = static_cast<bool>(operand(inst, ir::kBias));
  if (!has_bias && !operand(inst, ir::kGradientX)) return compares ? "SampleCmp" : "Sample";
  if (!compares) return has_bias ? "SampleBias" : "SampleGrad";
  RequireModel(68, "a depth comparison with a bias or gradients");
  return has_bias ? "SampleCmpBias" : "SampleCmpGrad";
}

// Prints a sample or a gather.
void Dialect::PrintSampling(InstId inst) {
  const std::string_view method = SamplingMethod(inst);
  Put(Postfix(operand(inst, ir::kTexture)), '.', method, '(', operand(inst, ir::kSampler), ", ");
  PrintCoordinates(inst, ir::kF32);
  const bool takes_level = method.ends_with("Level");
  for (const ir::TextureOperand index : {ir::kDepthReference, ir::kLevel, ir::kBias, ir::kGradientX,
                                         ir::kGradientY, ir::kTexelOffset}) {
    const Value value = operand(inst, index);
    if (value && (index != ir::kLevel || takes_level)) Put(", ", value);
  }
  if (const Value least = operand(inst, ir::kMinLevel)) {
    // The offset comes first, and a cube has none.
    if (!operand(inst, ir::kTexelOffset) && TextureOf(inst).dimension != Dimension::kCube)
      Put(", 0");
    Put(", ", least);
  }
  Put(')');
}

// One method of HLSL gives all of a texture's dimensions, through its parameters. A helper returns
// them as a vector: the size, then any layers, and then any levels or samples.
void Dialect::PrintTextureQuery(InstId inst) {
  constexpr std::string_view kLanes = "xyzw";
  const ir::Texture texture = TextureOf(inst);
  const bool has_levels = texture.has_levels();
  const uint32_t axes = texture.dimension == Dimension::kCube ? 2 : texture.coordinate_count();
  const uint32_t count =
      axes + (texture.arrayed ? 1 : 0) + (has_levels || texture.multisampled ? 1 : 0);
  std::string arguments = has_levels ? "level" : "";
  for (const char lane : kLanes.substr(0, count)) {
    Append(arguments, arguments.empty() ? "" : ", ", "result.", lane);
  }
  Put(Helper("template <typename T>\nuint4",
             Concat(has_levels ? "rf_level_dimensions" : "rf_dimensions", count),
             has_levels ? "(T image, uint level)" : "(T image)",
             " {\n  uint4 result = (uint4)0;\n  image.GetDimensions(", arguments,
             ");\n  return result;\n}"),
      '(', operand(inst, ir::kTexture));
  const Value level = operand(inst, ir::kLevel);
  if (has_levels) Put(", ", level ? level : module().U32(0));
  const Op op = function().op(inst);
  Put(").", op == Op::kTextureSize ? kLanes.substr(0, axes)
                                   : kLanes.substr(op == Op::kTextureLayers ? axes : count - 1, 1));
}

}  // namespace refract::hlsl
