// Translates the instructions that sample, read, write and measure images.

#include <algorithm>

#include "frontend/spirv/translator.h"

namespace refract::spirv_reader {
namespace {

using ir::Dimension;
using ir::TextureClass;

enum Trait : uint8_t { kImplicit = 1, kExplicit = 2, kCompares = 4, kProjects = 8, kGathers = 16 };

uint32_t TraitsOf(spv::Op op) {
  switch (op) {
    case spv::OpImageSampleImplicitLod:
      return kImplicit;
    case spv::OpImageSampleExplicitLod:
      return kExplicit;
    case spv::OpImageSampleDrefImplicitLod:
      return kImplicit | kCompares;
    case spv::OpImageSampleDrefExplicitLod:
      return kExplicit | kCompares;
    case spv::OpImageSampleProjImplicitLod:
      return kImplicit | kProjects;
    case spv::OpImageSampleProjExplicitLod:
      return kExplicit | kProjects;
    case spv::OpImageSampleProjDrefImplicitLod:
      return kImplicit | kProjects | kCompares;
    case spv::OpImageSampleProjDrefExplicitLod:
      return kExplicit | kProjects | kCompares;
    case spv::OpImageGather:
      return kGathers;
    case spv::OpImageDrefGather:
      return kGathers | kCompares;
    default:
      return 0;
  }
}

constexpr Word kBias = spv::ImageOperandsBiasMask;
constexpr Word kLod = spv::ImageOperandsLodMask;
constexpr Word kGrad = spv::ImageOperandsGradMask;
constexpr Word kOffset = Word{spv::ImageOperandsConstOffsetMask} | spv::ImageOperandsOffsetMask;
constexpr Word kFourOffsets = spv::ImageOperandsConstOffsetsMask;
constexpr Word kSample = spv::ImageOperandsSampleMask;
constexpr Word kMinLod = spv::ImageOperandsMinLodMask;
// Fences already make every write visible, and the last of these is a hint.
constexpr Word kIgnored = Word{spv::ImageOperandsMakeTexelAvailableMask} |
                          spv::ImageOperandsMakeTexelVisibleMask |
                          spv::ImageOperandsNonPrivateTexelMask | spv::ImageOperandsNontemporalMask;

class ImageOp {
 public:
  ImageOp(Translator& t, Value texture)
      : t_(t), inst_(t.inst()), texture_(t.TypeInfo(texture).texture) {
    operands_[ir::kTexture] = texture;
  }

  Value Sample(Value sampler);
  Value Load();
  void Store();
  Value Query();

 private:
  void Require(bool fits) const {
    if (!fits) inst_.Reject("it does not suit this kind of image");
  }
  TypeId component() const { return t_.TypeInfo(operands_[ir::kTexture]).element; }
  TypeId Coordinates(TypeId scalar) {
    return t_.types().Vector(scalar, texture_.coordinate_count());
  }
  Value Lane(Value value, uint32_t lane) {
    return lane == 0 && t_.TypeInfo(value).is_scalar() ? value : t_.Part(value, lane);
  }
  Value FirstLanes(Value value, uint32_t count);
  Value Index(Value value) { return t_.As(ir::kI32, t_.ToWords(ir::kI32, value)); }

  // Reads the mask at `position`, and the operands that it announces.
  void ReadOptionalOperands(size_t position, Word allowed);
  void SetSampleCoordinates(uint32_t traits);
  void SetTexelCoordinates();
  Value KnownOffset(Value offset);
  Value Gather();
  Value AsTexel(Value value);

  Translator& t_;
  const Instruction& inst_;
  ir::Texture texture_;
  ValueList operands_ = ValueList(ir::kTextureOperandCount);
  Value offset_;
  Value four_offsets_;
};

Value ImageOp::FirstLanes(Value value, uint32_t count) {
  if (count == 1) return Lane(value, 0);
  if (t_.TypeInfo(value).lanes() == count) return value;
  ValueList operands = {value};
  for (uint32_t lane = 0; lane < count; ++lane) operands.push_back(t_.U32(lane));
  return t_.Apply(Op::kSwizzle, operands);
}

void ImageOp::ReadOptionalOperands(size_t position, Word allowed) {
  const Word mask = position < inst_.size() ? inst_[position++] : 0;
  if (component() == ir::kI32) allowed |= spv::ImageOperandsSignExtendMask;
  if (component() == ir::kU32) allowed |= spv::ImageOperandsZeroExtendMask;
  if (const Word others = mask & ~(allowed | kIgnored)) {
    inst_.Unsupported(inst_.name(), " with the image operands ", others);
  }
  const auto next = [&] { return t_.Operand(position++); };
  if ((mask & kBias) != 0) operands_[ir::kBias] = t_.As(ir::kF32, next());
  if ((mask & kLod) != 0) {
    operands_[ir::kLevel] = operands_[ir::kSampler] ? t_.As(ir::kF32, next()) : Index(next());
  }
  if ((mask & kGrad) != 0) {
    operands_[ir::kGradientX] = t_.As(Coordinates(ir::kF32), next());
    operands_[ir::kGradientY] = t_.As(Coordinates(ir::kF32), next());
  }
  if ((mask & kOffset) == kOffset) inst_.Reject("it has two offsets");
  if ((mask & kOffset) != 0) offset_ = t_.As(Coordinates(ir::kI32), next());
  if ((mask & kFourOffsets) != 0) four_offsets_ = next();
  if ((mask & kSample) != 0) operands_[ir::kSampleNumber] = Index(next());
  if ((mask & kMinLod) != 0) operands_[ir::kMinLevel] = t_.As(ir::kF32, next());
}

// The coordinates are followed by the layer, or by the divisor of a projection.
void ImageOp::SetSampleCoordinates(uint32_t traits) {
  const uint32_t count = texture_.coordinate_count();
  const Value given = t_.Operand(1);
  Value& coordinates = operands_[ir::kCoordinates];
  Value& reference = operands_[ir::kDepthReference];
  coordinates = t_.As(Coordinates(ir::kF32), FirstLanes(given, count));
  if ((traits & kCompares) != 0) reference = t_.As(ir::kF32, t_.Operand(2));
  if ((traits & kProjects) != 0) {
    Require(!texture_.arrayed);
    const Value divisor = Lane(given, count);
    coordinates = t_.Apply(Op::kDiv, {coordinates, t_.Spread(divisor, coordinates)});
    if (reference) reference = t_.Apply(Op::kDiv, {reference, divisor});
  } else if (texture_.arrayed) {
    const Value layer = t_.Apply(Op::kRoundEven, {Lane(given, count)});
    operands_[ir::kLayer] = t_.Apply(Op::kConvertClamped, ir::kI32, {layer});
  }
}

Value ImageOp::KnownOffset(Value offset) {
  Require(texture_.dimension != Dimension::kCube);
  if (texture_.dimension == Dimension::k1D) inst_.Unsupported("sampling a 1D image at an offset");
  if (!t_.module().IsKnown(offset)) inst_.Unsupported("sampling at an offset that is no constant");
  return t_.As(Coordinates(ir::kI32), offset);
}

// Vulkan fills the channels that a depth format lacks.
Value ImageOp::AsTexel(Value value) {
  if (t_.TypeInfo(value).is_vector()) return value;
  return t_.Assemble(t_.types().Vector(ir::kF32, 4),
                     {value, t_.Like(value, 0), t_.Like(value, 0), t_.Like(value, 1)});
}

Value ImageOp::Gather() {
  Require(texture_.dimension == Dimension::k2D || texture_.dimension == Dimension::kCube);
  if (!operands_[ir::kDepthReference]) {
    const uint32_t channel = t_.ConstantOperand(2);
    if (channel > 3) inst_.Reject("there is no component ", channel);
    if (texture_.kind != TextureClass::kDepth) {
      operands_[ir::kComponent] = t_.U32(channel);
    } else if (channel != 0) {
      return t_.module().Number(t_.types().Vector(ir::kF32, 4), channel == 3 ? 1 : 0);
    }
  }
  if (!four_offsets_) return t_.Apply(Op::kTextureGather, operands_);

  // Each offset contributes the first texel of its footprint, which a gather returns last.
  ValueList texels;
  for (uint32_t index = 0; index < 4; ++index) {
    operands_[ir::kTexelOffset] = KnownOffset(t_.Part(four_offsets_, index));
    texels.push_back(t_.Part(t_.Apply(Op::kTextureGather, operands_), 3U));
  }
  return t_.Assemble(t_.types().Vector(component(), 4), texels);
}

Value ImageOp::Sample(Value sampler) {
  const uint32_t traits = TraitsOf(inst_.op);
  const bool compares = (traits & kCompares) != 0;
  Require(texture_.has_levels() && (!compares || texture_.kind == TextureClass::kDepth));
  if (compares != (t_.TypeInfo(sampler).kind == ir::TypeKind::kComparisonSampler)) {
    inst_.Unsupported("using one sampler both with and without a depth comparison");
  }
  if ((traits & kImplicit) != 0) t_.RequireStage(Stage::kFragment);
  operands_[ir::kSampler] = sampler;
  SetSampleCoordinates(traits);

  Word allowed = (traits & kImplicit) != 0 ? kBias | kMinLod : kLod | kGrad | kMinLod;
  if ((traits & kGathers) != 0) allowed = kFourOffsets;
  ReadOptionalOperands((traits & (kCompares | kGathers)) != 0 ? 3 : 2, allowed | kOffset);
  if ((traits & kExplicit) != 0 && !operands_[ir::kLevel] == !operands_[ir::kGradientX]) {
    inst_.Reject("it needs either a level or gradients");
  }
  if (operands_[ir::kMinLevel]) {
    if (operands_[ir::kLevel]) inst_.Reject("it has both Lod and MinLod");
    if (compares || (operands_[ir::kGradientX] && texture_.dimension == Dimension::kCube)) {
      inst_.Unsupported("MinLod with a depth comparison or with a cube's gradients");
    }
  }
  if (offset_) operands_[ir::kTexelOffset] = KnownOffset(offset_);
  if ((traits & kGathers) != 0) return Gather();
  const Value sampled = t_.Apply(Op::kTextureSample, operands_);
  return compares ? sampled : AsTexel(sampled);
}

void ImageOp::SetTexelCoordinates() {
  if (texture_.dimension == Dimension::kCube) inst_.Unsupported(inst_.name(), " on a cube");
  const uint32_t count = texture_.coordinate_count();
  const Value given = t_.ToWords(ir::kI32, t_.Operand(1));
  Value& coordinates = operands_[ir::kCoordinates];
  coordinates = FirstLanes(given, count);
  if (offset_) coordinates = t_.Apply(Op::kAdd, {coordinates, offset_});
  if (texture_.arrayed) operands_[ir::kLayer] = Lane(given, count);
}

Value ImageOp::Load() {
  const bool is_attachment = texture_.kind == TextureClass::kAttachment;
  Require((inst_.op == spv::OpImageRead) ==
          (is_attachment || texture_.kind == TextureClass::kStorage));
  ReadOptionalOperands(2, kSample | kOffset | (texture_.has_levels() ? kLod : 0));
  if (is_attachment) {
    t_.RequireStage(Stage::kFragment);
    const Value pixel = FirstLanes(t_.Apply(Op::kFragmentPosition, {}), 2);
    operands_[ir::kCoordinates] = t_.Convert(Coordinates(ir::kU32), pixel);
  } else {
    SetTexelCoordinates();
  }
  if (texture_.has_levels() && !operands_[ir::kLevel]) operands_[ir::kLevel] = t_.U32(0);
  const Flags flags = is_attachment ? Flags::kNone : t_.BoundsFlags();
  const Value texel = AsTexel(t_.Apply(Op::kTextureLoad, operands_, flags));
  return FirstLanes(texel, t_.types()[t_.result_type()].lanes());
}

void ImageOp::Store() {
  Require(texture_.kind == TextureClass::kStorage);
  ReadOptionalOperands(3, 0);
  SetTexelCoordinates();
  const Value given = t_.Operand(2);
  const uint32_t count = t_.TypeInfo(given).lanes();
  ValueList parts = {t_.As(t_.types().Vector(component(), count), given)};
  parts.resize(1 + 4 - count, t_.module().Zero(component()));
  operands_[ir::kTexel] = t_.Assemble(t_.types().Vector(component(), 4), parts);
  t_.Apply(Op::kTextureStore, operands_, t_.BoundsFlags());
}

Value ImageOp::Query() {
  Require(texture_.kind != TextureClass::kAttachment);
  if (inst_.op == spv::OpImageQuerySamples) {
    Require(texture_.multisampled);
    return t_.Apply(Op::kTextureSamples, operands_);
  }
  Require(texture_.has_levels() == (inst_.op != spv::OpImageQuerySize));
  if (inst_.op == spv::OpImageQueryLevels) return t_.Apply(Op::kTextureLevels, operands_);

  const Value layers = texture_.arrayed ? t_.Apply(Op::kTextureLayers, operands_) : Value();
  if (texture_.has_levels()) operands_[ir::kLevel] = Index(t_.Operand(1));
  const Value size = t_.Apply(Op::kTextureSize, operands_, t_.BoundsFlags());
  if (!layers) return size;
  return t_.Assemble(t_.types().Vector(ir::kU32, t_.TypeInfo(size).lanes() + 1), {size, layers});
}

}  // namespace

bool NeedsSampler(spv::Op op) { return TraitsOf(op) != 0; }
bool NeedsDerivatives(spv::Op op) { return (TraitsOf(op) & kImplicit) != 0; }
bool ComparesDepth(spv::Op op) { return (TraitsOf(op) & kCompares) != 0; }

spv::Op WithoutResidency(spv::Op op) {
  switch (op) {
    case spv::OpImageSparseSampleImplicitLod:
      return spv::OpImageSampleImplicitLod;
    case spv::OpImageSparseSampleExplicitLod:
      return spv::OpImageSampleExplicitLod;
    case spv::OpImageSparseSampleDrefImplicitLod:
      return spv::OpImageSampleDrefImplicitLod;
    case spv::OpImageSparseSampleDrefExplicitLod:
      return spv::OpImageSampleDrefExplicitLod;
    case spv::OpImageSparseFetch:
      return spv::OpImageFetch;
    case spv::OpImageSparseGather:
      return spv::OpImageGather;
    case spv::OpImageSparseDrefGather:
      return spv::OpImageDrefGather;
    case spv::OpImageSparseRead:
      return spv::OpImageRead;
    default:
      return op;
  }
}

bool IsImageOp(spv::Op op) {
  constexpr spv::Op kWithoutSampler[] = {spv::OpImageFetch,        spv::OpImageRead,
                                         spv::OpImageWrite,        spv::OpImageQuerySize,
                                         spv::OpImageQuerySizeLod, spv::OpImageQueryLevels,
                                         spv::OpImageQuerySamples};
  return NeedsSampler(op) || std::ranges::count(kWithoutSampler, op) != 0;
}

Value TranslateImageOp(Translator& t, Value texture, Value sampler) {
  ImageOp image_op(t, texture);
  const spv::Op op = t.inst().op;
  if (sampler) return image_op.Sample(sampler);
  if (op == spv::OpImageFetch || op == spv::OpImageRead) return image_op.Load();
  if (op != spv::OpImageWrite) return image_op.Query();
  image_op.Store();
  return {};
}

}  // namespace refract::spirv_reader
