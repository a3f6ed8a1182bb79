#include <algorithm>
#include <cmath>
#include <optional>

#include "backend/wgsl/dialect.h"
#include "ir/composites.h"

namespace refract::wgsl_writer {
namespace {

using enum ir::TextureOperand;
using ir::TextureClass;

// Every texture function takes the operands that it has in this order.
constexpr ir::TextureOperand kOrder[] = {
    kComponent,    kTexture, kSampler,   kCoordinates, kLayer,       kDepthReference, kLevel,
    kSampleNumber, kBias,    kGradientX, kGradientY,   kTexelOffset, kTexel};

std::string_view PlainFunction(Op op, bool compares) {
  switch (op) {
    case Op::kTextureGather:
      return compares ? "textureGatherCompare" : "textureGather";
    case Op::kTextureLoad:
      return "textureLoad";
    case Op::kTextureStore:
      return "textureStore";
    case Op::kTextureSize:
      return "textureDimensions";
    case Op::kTextureLayers:
      return "textureNumLayers";
    case Op::kTextureLevels:
      return "textureNumLevels";
    default:
      REFRACT_CHECK(op == Op::kTextureSamples);
      return "textureNumSamples";
  }
}

}  // namespace

// Also changes the operands to those that the function takes.
std::string_view Dialect::SamplingFunction(InstId inst, ValueList& operands) {
  const ir::Type type = TypeInfo(operands[kTexture]);
  const auto refuse = [&](std::string_view what) {
    Refuse(function().span_of(inst), Concat("WGSL cannot ", what));
  };
  if (type.element != ir::kF32) refuse("sample a texture of integers");
  if (operands[kMinLevel]) refuse("give a sample a lowest mip level (MinLod)");
  if (Has(function()[inst].flags, Flags::kClampToEdge)) {
    operands[kLevel] = {};
    return "textureSampleBaseClampToEdge";
  }
  if (type.texture.kind == TextureClass::kDepth && (operands[kBias] || operands[kGradientX])) {
    refuse("sample a depth texture with a bias or gradients");
  }
  // WebGPU's 1D textures have one level.
  if (type.texture.dimension == ir::Dimension::k1D) {
    if (operands[kGradientX]) operands[kLevel] = module().Zero(ir::kF32);
    operands[kBias] = operands[kGradientX] = operands[kGradientY] = {};
  }

  if (operands[kGradientX]) return "textureSampleGrad";
  if (!operands[kLevel]) {
    silenced_rules_.insert("derivative_uniformity");
    if (operands[kBias]) return "textureSampleBias";
    return operands[kDepthReference] ? "textureSampleCompare" : "textureSample";
  }
  if (!operands[kDepthReference]) return "textureSampleLevel";
  if (module().FloatOf(operands[kLevel]) != 0.0) refuse("compare depths at a level other than 0");
  operands[kLevel] = {};
  return "textureSampleCompareLevel";
}

// A depth texture is not filtered, so WGSL takes its level as an integer.
void Dialect::PrintDepthLevel(Value level) {
  constexpr double kPastEveryLevel = 32;
  if (const std::optional<double> known = module().FloatOf(level)) {
    return Put(static_cast<int>(std::round(std::clamp(*known, 0.0, kPastEveryLevel))));
  }
  if (IsInlined(level, Op::kConvert) && TypeInfo(operand(level.inst(), 0)).of_integers()) {
    return Put(operand(level.inst(), 0));
  }
  Put("i32(round(", level, "))");
}

void Dialect::PrintTextureOperation(InstId inst) {
  const Op op = function().op(inst);
  ValueList operands = function().operands(inst);
  const ir::Texture texture = TypeInfo(operands[kTexture]).texture;
  const auto is_in_range = [&](Value lane) {
    return module().IntegerOf(lane) >= -8 && module().IntegerOf(lane) <= 7;
  };
  if (operands[kTexelOffset] && !AllLanes(module(), operands[kTexelOffset], is_in_range)) {
    Refuse(function().span_of(inst), "in WGSL, a texel offset must be a constant from -8 to 7");
  }
  if (op == Op::kTextureLoad && texture.kind == TextureClass::kAttachment &&
      !texture.multisampled) {
    operands[kLevel] = module().I32(0);
  }
  if (texture.kind == TextureClass::kExternal && !splits_video_) operands[kLevel] = {};

  Put(op == Op::kTextureSample ? SamplingFunction(inst, operands)
                               : PlainFunction(op, static_cast<bool>(operands[kDepthReference])));
  std::string_view separator = "(";
  for (const ir::TextureOperand index : kOrder) {
    if (!operands[index]) continue;
    Put(std::exchange(separator, ", "));
    const bool is_depth_level =
        index == kLevel && op == Op::kTextureSample && texture.kind == TextureClass::kDepth;
    is_depth_level ? PrintDepthLevel(operands[index]) : Put(operands[index]);
  }
  Put(')');
}

}  // namespace refract::wgsl_writer
