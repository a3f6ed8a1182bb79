// The part of FunctionWriter for texture ops.

#include "backend/spirv/function_writer.h"
#include "ir/analysis.h"

namespace refract::spirv {
namespace {

struct OptionalOperand {
  ir::TextureOperand operand;
  spv::ImageOperandsMask mask;
};
// In the order of their bits, which is the order that SPIR-V wants.
constexpr OptionalOperand kOptionalOperands[] = {
    {ir::kBias, spv::ImageOperandsBiasMask},
    {ir::kLevel, spv::ImageOperandsLodMask},
    {ir::kGradientX, spv::ImageOperandsGradMask},
    {ir::kGradientY, spv::ImageOperandsGradMask},
    {ir::kTexelOffset, spv::ImageOperandsConstOffsetMask},
    {ir::kSampleNumber, spv::ImageOperandsSampleMask},
    {ir::kMinLevel, spv::ImageOperandsMinLodMask},
};

}  // namespace

bool FunctionWriter::IsChosenAtRunTime(ir::Value handle) const {
  const ir::Value pointer = ir::LookThrough(*function_, handle, {Op::kLet, Op::kLoad});
  return function_->Is(pointer, Op::kAccess) &&
         !ir::LookThrough(*function_, Operand(pointer.inst(), 1)).constant();
}

// Vulkan assumes that all invocations choose the same element of an array, unless we say otherwise.
void FunctionWriter::MarkChosenHandle(ir::InstId load, Word pointer, Word handle) {
  if (!IsChosenAtRunTime(load)) return;
  const ir::Texture texture = types_[(*function_)[load].type].texture;
  declarations_.Require(Feature::kDescriptorIndexing, spv::CapabilityShaderNonUniform,
                        "binding arrays");
  if (texture.kind != ir::TextureClass::kStorage) {
    binary_.Require(spv::CapabilitySampledImageArrayNonUniformIndexing);
  } else if (texture.dimension != ir::Dimension::kBuffer) {
    binary_.Require(spv::CapabilityStorageImageArrayNonUniformIndexing);
  } else {
    binary_.Require(spv::CapabilityStorageTexelBufferArrayNonUniformIndexing);
  }
  binary_.Decorate(pointer, spv::DecorationNonUniform);
  binary_.Decorate(handle, spv::DecorationNonUniform);
}

Word FunctionWriter::WriteTextureOp(ir::InstId inst) {
  const ir::Texture texture = types_[TypeOf(Operand(inst, ir::kTexture))].texture;
  const bool has_format = texture.format != ir::kUnknownFormat;
  switch (function_->op(inst)) {
    case Op::kTextureSample:
      return WriteSample(inst);
    case Op::kTextureGather:
      return EmitTexel(
          Operand(inst, ir::kDepthReference) ? spv::OpImageDrefGather : spv::OpImageGather, inst);
    case Op::kTextureLoad:
      if (texture.kind == ir::TextureClass::kAttachment) return EmitTexel(spv::OpImageRead, inst);
      if (texture.kind != ir::TextureClass::kStorage) return EmitTexel(spv::OpImageFetch, inst);
      if (!has_format) binary_.Require(spv::CapabilityStorageImageReadWithoutFormat);
      return EmitTexel(spv::OpImageRead, inst);
    case Op::kTextureStore:
      if (!has_format) binary_.Require(spv::CapabilityStorageImageWriteWithoutFormat);
      code_.Add(spv::OpImageWrite, ImageOperands(inst));
      return 0;
    default:
      return WriteTextureQuery(inst, texture);
  }
}

Word FunctionWriter::WriteSample(ir::InstId inst) {
  const bool is_explicit = Operand(inst, ir::kLevel) || Operand(inst, ir::kGradientX);
  if (Operand(inst, ir::kMinLevel)) binary_.Require(spv::CapabilityMinLod);
  if (!Operand(inst, ir::kDepthReference)) {
    return EmitTexel(is_explicit ? spv::OpImageSampleExplicitLod : spv::OpImageSampleImplicitLod,
                     inst);
  }
  return Emit(is_explicit ? spv::OpImageSampleDrefExplicitLod : spv::OpImageSampleDrefImplicitLod,
              ir::kF32, ImageOperands(inst));
}

// These instructions give four components, even of a depth texture.
Word FunctionWriter::EmitTexel(spv::Op opcode, ir::InstId inst) {
  const ir::TypeId type = (*function_)[inst].type;
  if (types_[type].is_vector()) return Emit(opcode, type, ImageOperands(inst));
  const Word texel = Emit(opcode, types_.Vector(type, 4), ImageOperands(inst));
  return Emit(spv::OpCompositeExtract, type, {texel, 0});
}

WordList FunctionWriter::ImageOperands(ir::InstId inst) {
  WordList operands = {OperandId(inst, ir::kTexture), Coordinates(inst)};
  if (const ir::Value sampler = Operand(inst, ir::kSampler)) {
    const Word image_type = declarations_.Type(TypeOf(Operand(inst, ir::kTexture)));
    const Word pair_type = binary_.SharedType(spv::OpTypeSampledImage, {image_type});
    operands[0] = Emit(spv::OpSampledImage, pair_type, {operands[0], IdOf(sampler)});
    if (IsChosenAtRunTime(Operand(inst, ir::kTexture)) || IsChosenAtRunTime(sampler))
      binary_.Decorate(operands[0], spv::DecorationNonUniform);
  }

  if (const ir::Value reference = Operand(inst, ir::kDepthReference)) {
    operands.push_back(IdOf(reference));
  } else if (const ir::Value texel = Operand(inst, ir::kTexel)) {
    operands.push_back(IdOf(texel));
  } else if (function_->op(inst) == Op::kTextureGather) {
    const ir::Value component = Operand(inst, ir::kComponent);
    operands.push_back(component ? IdOf(component) : declarations_.U32(0));
  }

  const size_t mask_index = operands.size();
  if (has_memory_model_ &&
      types_[TypeOf(Operand(inst, ir::kTexture))].texture.access == ir::Access::kReadWrite)
    operands.push_back(spv::ImageOperandsNonPrivateTexelMask);
  for (const auto [operand, mask] : kOptionalOperands) {
    if (!Operand(inst, operand)) continue;
    if (operands.size() == mask_index) operands.push_back(spv::ImageOperandsMaskNone);
    operands[mask_index] |= mask;
    operands.push_back(OperandId(inst, operand));
  }
  return operands;
}

// SPIR-V takes the layer as one more coordinate.
Word FunctionWriter::Coordinates(ir::InstId inst) {
  const ir::Value coordinates = Operand(inst, ir::kCoordinates);
  const ir::Value layer = Operand(inst, ir::kLayer);
  // An input attachment takes coordinates that are relative to the fragment.
  if (types_[TypeOf(Operand(inst, ir::kTexture))].texture.kind == ir::TextureClass::kAttachment) {
    return IdOf(module_.Zero(TypeOf(coordinates)));
  }
  if (!layer) return IdOf(coordinates);
  const ir::TypeId scalar = types_.ScalarOf(TypeOf(coordinates));
  const ir::TypeId type = types_.Vector(scalar, types_[TypeOf(coordinates)].lanes() + 1);
  return Emit(spv::OpCompositeConstruct, type, {IdOf(coordinates), Convert(scalar, layer)});
}

Word FunctionWriter::WriteTextureQuery(ir::InstId inst, const ir::Texture& texture) {
  binary_.Require(spv::CapabilityImageQuery);
  const Op op = function_->op(inst);
  const Word image = OperandId(inst, ir::kTexture);
  if (op == Op::kTextureLevels) return Emit(spv::OpImageQueryLevels, ir::kU32, {image});
  if (op == Op::kTextureSamples) return Emit(spv::OpImageQuerySamples, ir::kU32, {image});

  // One instruction gives the size and then, for an array, the number of layers.
  const uint32_t lanes = texture.dimension == ir::Dimension::kCube ? 2 : texture.coordinate_count();
  const ir::TypeId extent_type = types_.Vector(ir::kU32, lanes + (texture.arrayed ? 1 : 0));
  const ir::Value level = Operand(inst, ir::kLevel);
  const Word extent = texture.has_levels()
                          ? Emit(spv::OpImageQuerySizeLod, extent_type,
                                 {image, level ? IdOf(level) : declarations_.U32(0)})
                          : Emit(spv::OpImageQuerySize, extent_type, {image});
  if (!texture.arrayed) return extent;
  if (op == Op::kTextureLayers) return Emit(spv::OpCompositeExtract, ir::kU32, {extent, lanes});
  if (lanes == 1) return Emit(spv::OpCompositeExtract, ir::kU32, {extent, 0});
  return Emit(spv::OpVectorShuffle, (*function_)[inst].type, {extent, extent, 0, 1});
}

}  // namespace refract::spirv
