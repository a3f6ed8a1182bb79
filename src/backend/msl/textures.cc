#include <array>

#include "backend/msl/dialect.h"
#include "ir/composites.h"

namespace refract::msl {

using ir::Dimension;
using text::Postfix;

namespace {

// Many Vulkan devices allow a gather a wider range than Metal does.
void RequireOffsetInRange(ir::Module& module, Value offset, Span span) {
  const auto fits = [&](Value lane) {
    const int64_t texels = module.IntegerOf(lane).value_or(0);
    return texels >= -8 && texels <= 7;
  };
  if (!module.IsKnown(offset) || ir::AllLanes(module, offset, fits)) return;
  Refuse(DiagnosticCode::kLimit, span, "Metal allows a texel offset only from -8 to 7");
}

}  // namespace

void Dialect::PrintTextureOperation(InstId inst) {
  const text::Operand texture = Postfix(operand(inst, ir::kTexture));
  switch (function().op(inst)) {
    case Op::kTextureLoad:
      Put(texture, ".read(");
      PrintTexelAddress(inst);
      return Put(')');
    case Op::kTextureStore:
      return PrintTextureStore(inst);
    case Op::kTextureSize:
      return PrintTextureSize(inst);
    case Op::kTextureLayers:
      return Put(texture, ".get_array_size()");
    case Op::kTextureLevels:
      return Put(texture, ".get_num_mip_levels()");
    case Op::kTextureSamples:
      return Put(texture, ".get_num_samples()");
    default:
      return PrintSampling(inst);
  }
}

// Metal orders a thread's write to a texture with its earlier and later reads only across a fence,
// so a write to a read-write texture gets one on each side.
void Dialect::PrintTextureStore(InstId inst) {
  const text::Operand texture = Postfix(operand(inst, ir::kTexture));
  const bool is_also_read = TextureOf(inst).access == ir::Access::kReadWrite;
  if (is_also_read) {
    PrintTextureFence(inst);
    Put(';');
    context_.out.NewLine();
  }
  Put(texture, ".write(", operand(inst, ir::kTexel), ", ");
  PrintTexelAddress(inst);
  Put(')');
  if (is_also_read) {
    Put(';');
    context_.out.NewLine();
    PrintTextureFence(inst);
  }
}

void Dialect::PrintTextureFence(InstId store) {
  const Value texture = operand(store, ir::kTexture);
  if (module().interface.msl.argument_buffers) {
    Put(FenceOfCopy(TypeOf(texture)), '(', texture, ')');
  } else {
    Put(Postfix(texture), ".fence()");
  }
}

// Prints a sample or a gather.
void Dialect::PrintSampling(InstId inst) {
  const ir::Texture texture = TextureOf(inst);
  const bool gathers = function().op(inst) == Op::kTextureGather;
  const Value reference = operand(inst, ir::kDepthReference);
  Put(Postfix(operand(inst, ir::kTexture)), gathers ? ".gather" : ".sample",
      reference ? "_compare(" : "(", operand(inst, ir::kSampler), ", ",
      operand(inst, ir::kCoordinates));
  if (const Value layer = operand(inst, ir::kLayer)) {
    Put(", ");
    PrintUnsigned(layer);
  }
  if (reference) Put(", ", reference);
  if (!gathers && texture.dimension != Dimension::k1D) PrintSampleOptions(inst);

  const Value component =
      texture.kind == ir::TextureClass::kDepth ? Value() : operand(inst, ir::kComponent);
  if (const Value offset = operand(inst, ir::kTexelOffset)) {
    RequireOffsetInRange(context_.module, offset, function().span_of(inst));
    Put(", ", offset);
  } else if (component && texture.dimension == Dimension::k2D) {
    Put(", int2(0)");
  }
  if (component) Put(", component::", "xyzw"[*module().IntegerOf(component)]);
  Put(')');
}

void Dialect::PrintSampleOptions(InstId inst) {
  constexpr auto kGradients =
      std::to_array<std::string_view>({"", "gradient2d", "gradient3d", "gradientcube"});
  if (const Value level = operand(inst, ir::kLevel)) Put(", level(", level, ')');
  if (const Value bias = operand(inst, ir::kBias)) Put(", bias(", bias, ')');
  if (const Value gradient_x = operand(inst, ir::kGradientX)) {
    Put(", ", kGradients[static_cast<size_t>(TextureOf(inst).dimension)], '(', gradient_x, ", ",
        operand(inst, ir::kGradientY), ')');
  }
  if (const Value least = operand(inst, ir::kMinLevel)) Put(", min_lod_clamp(", least, ')');
}

void Dialect::PrintTexelAddress(InstId inst) {
  PrintUnsigned(operand(inst, ir::kCoordinates));
  for (const ir::TextureOperand index : {ir::kLayer, ir::kSampleNumber, ir::kLevel}) {
    const Value value = operand(inst, index);
    // A 1D texture has only level 0, and Metal accepts only a constant for it, so we omit it.
    if (!value || (index == ir::kLevel && TextureOf(inst).dimension == Dimension::k1D)) continue;
    Put(", ");
    PrintUnsigned(value);
  }
}

void Dialect::PrintTextureSize(InstId inst) {
  constexpr auto kAxes = std::to_array<std::string_view>({"width", "height", "depth"});
  const uint32_t count = TypeInfo(inst).lanes();
  const Value level = count == 1 ? Value() : operand(inst, ir::kLevel);
  if (count > 1) Put(TypeOf(inst), '(');
  for (uint32_t axis = 0; axis < count; ++axis) {
    Put(axis == 0 ? "" : ", ", Postfix(operand(inst, ir::kTexture)), ".get_", kAxes[axis], '(');
    if (level) PrintUnsigned(level);
    Put(')');
  }
  if (count > 1) Put(')');
}

void Dialect::PrintUnsigned(Value value) {
  if (!TypeInfo(value).of_signed()) return Put(value);
  if (const auto known = module().IntegerOf(value)) return Put(module().Integer(ir::kU32, *known));
  Put(types().UnsignedLike(TypeOf(value)), '(', value, ')');
}

}  // namespace refract::msl
