// Texture ops. CombineSamplers has made each op's texture stand for its sampler too.
#include "backend/glsl/dialect.h"

namespace refract::glsl {

using ir::Dimension;

void Dialect::PrintTextureOperation(InstId inst) {
  switch (function().op(inst)) {
    case Op::kTextureLoad:
    case Op::kTextureStore:
      return PrintTexelAccess(inst);
    case Op::kTextureSize:
    case Op::kTextureLayers:
      return PrintTextureSize(inst);
    // On ES, PassHiddenValues has replaced these two.
    case Op::kTextureLevels:
      return Put("uint(textureQueryLevels(", operand(inst, ir::kTexture), "))");
    case Op::kTextureSamples:
      return Put("uint(textureSamples(", operand(inst, ir::kTexture), "))");
    default:
      return PrintSampling(inst);
  }
}

// Prints a sample or a gather.
void Dialect::PrintSampling(InstId inst) {
  const ir::Texture texture = TextureOf(inst);
  const bool gathers = function().op(inst) == Op::kTextureGather;
  if (gathers) RequireVersion(GlslVersion::k310Es, "textureGather");
  if (operand(inst, ir::kMinLevel)) {
    Refuse(function().span_of(inst), "GLSL cannot give a sample a lowest mip level (MinLod)");
  }
  const Value level = gathers ? Value() : operand(inst, ir::kLevel);
  const Value reference = operand(inst, ir::kDepthReference);
  const bool has_gradients = static_cast<bool>(operand(inst, ir::kGradientX));
  const bool has_offset = static_cast<bool>(operand(inst, ir::kTexelOffset));

  Put("texture", gathers ? "Gather" : "", level ? "Lod" : "", has_gradients ? "Grad" : "",
      has_offset ? "Offset(" : "(", operand(inst, ir::kTexture), ", ");
  // A sample takes the reference as its last coordinate, if the vector has room for it.
  const bool is_apart = gathers || (texture.dimension == Dimension::kCube && texture.arrayed);
  PrintCoordinates(inst, is_apart ? Value() : reference);
  if (reference && is_apart) Put(", ", reference);
  if (level) Put(", ", level);
  for (const ir::TextureOperand which : {ir::kGradientX, ir::kGradientY, ir::kTexelOffset}) {
    PrintAlongAxes(inst, which);
  }
  if (const Value bias = operand(inst, ir::kBias)) Put(", ", bias);
  const Value component = operand(inst, ir::kComponent);
  if (component && !reference) Put(", ", *module().IntegerOf(component));
  Put(')');
}

void Dialect::PrintTexelAccess(InstId inst) {
  const ir::Texture texture = TextureOf(inst);
  const bool is_storage = texture.kind == ir::TextureClass::kStorage;
  const Value texel = operand(inst, ir::kTexel);
  Put(texel        ? "imageStore("
      : is_storage ? "imageLoad("
                   : "texelFetch(",
      operand(inst, ir::kTexture), ", ");
  PrintCoordinates(inst);
  if (texture.multisampled || (!is_storage && texture.dimension != Dimension::kBuffer)) {
    Put(", ");
    PrintSigned(operand(inst, texture.multisampled ? ir::kSampleNumber : ir::kLevel));
  }
  if (texel) Put(", ", texel);
  Put(')');
}

// One function gives the size and then the number of layers. A constructor drops further lanes.
void Dialect::PrintTextureSize(InstId inst) {
  const ir::Texture texture = TextureOf(inst);
  const bool is_storage = texture.kind == ir::TextureClass::kStorage;
  Put(TypeOf(inst), is_storage ? "(imageSize(" : "(textureSize(", operand(inst, ir::kTexture));
  if (!is_storage && !texture.multisampled && texture.dimension != Dimension::kBuffer) {
    Put(", ");
    PrintSigned(operand(inst, ir::kLevel));
  }
  Put(function().op(inst) == Op::kTextureLayers ? ").z)" : "))");
}

// Prints one vector of the coordinates, the row of a 1D texture, the layer and the reference.
void Dialect::PrintCoordinates(InstId inst, Value reference) {
  const Value coordinates = operand(inst, ir::kCoordinates);
  const Value layer = operand(inst, ir::kLayer);
  const ir::Type type = TypeInfo(coordinates);
  const bool has_row = TextureOf(inst).dimension == Dimension::k1D;
  const uint32_t lanes = type.lanes() + (has_row ? 1 : 0) + (layer ? 1 : 0) + (reference ? 1 : 0);
  const TypeId vector = types().Vector(type.of_floats() ? ir::kF32 : ir::kI32, lanes);
  if (vector == TypeOf(coordinates)) return Put(coordinates);

  Put(vector, '(', coordinates);
  if (has_row) Put(type.of_floats() ? ", 0.5" : ", 0");
  if (layer) Put(", ", layer);
  if (reference) Put(", ", reference);
  Put(')');
}

// Prints a gradient or an offset as a further argument, if the op has it.
void Dialect::PrintAlongAxes(InstId inst, ir::TextureOperand which) {
  const Value value = operand(inst, which);
  if (!value) return;
  if (TextureOf(inst).dimension != Dimension::k1D) return Put(", ", value);
  Put(", ", types().Vector(TypeOf(value), 2), '(', value, ", 0)");
}

// An absent value is 0.
void Dialect::PrintSigned(Value value) {
  if (!value) return Put('0');
  if (const auto known = module().IntegerOf(value)) return Put(module().Integer(ir::kI32, *known));
  if (TypeInfo(value).of_signed()) return Put(value);
  Put("int(", value, ')');
}

}  // namespace refract::glsl
