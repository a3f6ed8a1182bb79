// The part of Declarations that translates types.

#include <algorithm>

#include "backend/spirv/declarations.h"
#include "backend/spirv/limits.h"
#include "backend/spirv/storage_class.h"

namespace refract::spirv {
namespace {

spv::Dim DimOf(ir::Dimension dimension) {
  constexpr spv::Dim kDims[] = {spv::Dim1D, spv::Dim2D, spv::Dim3D, spv::DimCube, spv::DimBuffer};
  return kDims[static_cast<size_t>(dimension)];
}

bool IsExtendedFormat(Word format) {
  constexpr Word kBasicFormats[] = {
      spv::ImageFormatUnknown, spv::ImageFormatRgba32f,  spv::ImageFormatRgba16f,
      spv::ImageFormatR32f,    spv::ImageFormatRgba8,    spv::ImageFormatRgba8Snorm,
      spv::ImageFormatRgba32i, spv::ImageFormatRgba16i,  spv::ImageFormatRgba8i,
      spv::ImageFormatR32i,    spv::ImageFormatRgba32ui, spv::ImageFormatRgba16ui,
      spv::ImageFormatRgba8ui, spv::ImageFormatR32ui};
  return std::ranges::count(kBasicFormats, format) == 0;
}

}  // namespace

Word Declarations::DeclareType(ir::TypeId id) { return types_[id] = TranslateType(id); }

Word Declarations::TranslateType(ir::TypeId id) {
  const ir::Type type = module_.types[id];
  switch (type.kind) {
    case ir::TypeKind::kVoid:
      return binary_.SharedType(spv::OpTypeVoid);
    case ir::TypeKind::kBool:
      return binary_.SharedType(spv::OpTypeBool);
    case ir::TypeKind::kSigned:
    case ir::TypeKind::kUnsigned:
    case ir::TypeKind::kFloat:
      return ScalarType(type);
    case ir::TypeKind::kVector:
      return binary_.SharedType(spv::OpTypeVector, {Type(type.element), type.count});
    case ir::TypeKind::kMatrix:
      return binary_.SharedType(spv::OpTypeMatrix, {Type(type.element), type.count});
    case ir::TypeKind::kArray:
      return ArrayType(type, /*laid_out=*/false);
    case ir::TypeKind::kStruct:
      return StructType(id, /*laid_out=*/false);
    case ir::TypeKind::kAtomic:
      return Type(type.element);
    case ir::TypeKind::kSubgroupMatrix:
      // SPIR-V numbers the three uses as we do.
      return binary_.SharedType(kOpTypeCooperativeMatrix,
                                {Type(type.element), U32(spv::ScopeSubgroup), U32(type.rows()),
                                 U32(type.count), U32(static_cast<Word>(type.use))});
    case ir::TypeKind::kPointer:
      if (!IsDeviceArray(module_.types, id)) {
        return PointerType(type.space, TypeIn(type.space, type.element));
      }
      device_blocks_.push_back(BlockAround(type.element));
      if (type.access == ir::Access::kRead) {
        binary_.decorations.Add(spv::OpMemberDecorate,
                                {device_blocks_.back(), 0, spv::DecorationNonWritable});
      }
      return PointerType(type.space, device_blocks_.back());
    case ir::TypeKind::kTexture:
      return ImageType(type);
    case ir::TypeKind::kSampler:
    case ir::TypeKind::kComparisonSampler:
      return binary_.SharedType(spv::OpTypeSampler);
  }
  InternalError("unknown kind of type");
}

Word Declarations::ScalarType(const ir::Type& type) {
  if (type.of_floats()) {
    if (type.bits == 16) Require(Feature::kFp16, spv::CapabilityFloat16, "16-bit floats");
    if (type.bits == 64) Require(Feature::kFp64, spv::CapabilityFloat64, "64-bit floats");
    return binary_.SharedType(spv::OpTypeFloat, {type.bits});
  }
  if (type.bits == 8) Require(Feature::kInt8, spv::CapabilityInt8, "8-bit integers");
  if (type.bits == 16) Require(Feature::kInt16, spv::CapabilityInt16, "16-bit integers");
  if (type.bits == 64) Require(Feature::kInt64, spv::CapabilityInt64, "64-bit integers");
  return binary_.SharedType(spv::OpTypeInt, {type.bits, type.of_signed()});
}

Word Declarations::ImageType(const ir::Type& type) {
  const ir::Texture texture = type.texture;
  const bool is_storage = texture.kind == ir::TextureClass::kStorage;
  const Word format = ir::TexelFormats()[texture.format].spirv;
  Require(Feature::kImages, spv::CapabilityShader, "textures");
  if (texture.dimension == ir::Dimension::k1D) {
    binary_.Require(is_storage ? spv::CapabilityImage1D : spv::CapabilitySampled1D);
  }
  if (texture.dimension == ir::Dimension::kBuffer) {
    binary_.Require(is_storage ? spv::CapabilityImageBuffer : spv::CapabilitySampledBuffer);
  }
  if (texture.dimension == ir::Dimension::kCube && texture.arrayed) {
    binary_.Require(spv::CapabilitySampledCubeArray);
  }
  if (IsExtendedFormat(format)) binary_.Require(spv::CapabilityStorageImageExtendedFormats);
  const bool is_attachment = texture.kind == ir::TextureClass::kAttachment;
  if (is_attachment) binary_.Require(spv::CapabilityInputAttachment);
  const spv::Dim dim = is_attachment ? spv::DimSubpassData : DimOf(texture.dimension);
  // Vulkan ignores the depth operand, and some drivers fail if it is set.
  return binary_.SharedType(spv::OpTypeImage,
                            {Type(type.element), dim, /*depth=*/0, texture.arrayed,
                             texture.multisampled, is_storage || is_attachment ? 2U : 1U, format});
}

Word Declarations::PointerType(ir::Space space, Word pointee) {
  if (space == ir::Space::kDevice) binary_.Require(spv::CapabilityPhysicalStorageBufferAddresses);
  return binary_.SharedType(spv::OpTypePointer, {StorageClassOf(space), pointee});
}

Word Declarations::TypeIn(ir::Space space, ir::TypeId type) {
  return HasExplicitLayout(space) ? LaidOutType(type) : Type(type);
}

Word Declarations::LaidOutType(ir::TypeId id) {
  if (const Word known = laid_out_types_.Get(id)) return known;
  const ir::Type type = module_.types[id];
  if (type.is_array()) return laid_out_types_[id] = ArrayType(type, /*laid_out=*/true);
  if (type.is_struct()) return laid_out_types_[id] = StructType(id, /*laid_out=*/true);
  if (type.bits == 8) {
    Require(Feature::kStorage8, spv::CapabilityStorageBuffer8BitAccess, "8-bit values in buffers");
  } else if (type.bits == 16) {
    Require(Feature::kStorage16, spv::CapabilityStorageBuffer16BitAccess,
            "16-bit values in buffers");
  }
  return Type(id);
}

Word Declarations::ArrayType(const ir::Type& type, bool laid_out) {
  const Word element = laid_out ? LaidOutType(type.element) : Type(type.element);
  const Word id = binary_.NewId();
  if (type.is_runtime_array()) {
    binary_.declarations.Add(spv::OpTypeRuntimeArray, {id, element});
  } else {
    const Word length = type.override_count ? Constant(type.override_count) : U32(type.count);
    binary_.declarations.Add(spv::OpTypeArray, {id, element, length});
  }
  if (laid_out) {
    binary_.Decorate(id, spv::DecorationArrayStride, {module_.types.Stride(type.element)});
  }
  return id;
}

Word Declarations::StructType(ir::TypeId id, bool laid_out) {
  const ir::Struct& definition = module_.types.StructOf(id);
  REFRACT_CHECK(!definition.is_union);
  RequireAtMost(definition.members.size(), kMaxMembers, "a struct", "members", definition.span);
  const Word structure = binary_.NewId();
  SetName(structure, definition.name);
  WordList members;
  for (const ir::Member& member : definition.members) {
    const auto index = static_cast<Word>(members.size());
    members.push_back(laid_out ? LaidOutType(member.type) : Type(member.type));
    if (laid_out) LayOutMember(structure, index, member.type, member.offset);
    if (member.name) {
      binary_.names.AddWithString(spv::OpMemberName, {structure, index},
                                  module_.names[member.name]);
    }
    // A struct with a runtime-sized array can only be a buffer's outermost type, so it is a block.
    if (module_.types[member.type].is_runtime_array()) {
      binary_.Decorate(structure, spv::DecorationBlock);
    }
  }
  binary_.declarations.Add(spv::OpTypeStruct, {structure}, members);
  return structure;
}

Word Declarations::BlockAround(ir::TypeId content) {
  const Word block = binary_.NewId();
  binary_.declarations.Add(spv::OpTypeStruct, {block, LaidOutType(content)});
  binary_.Decorate(block, spv::DecorationBlock);
  LayOutMember(block, 0, content, 0);
  return block;
}

void Declarations::LayOutMember(Word structure, Word index, ir::TypeId type, uint32_t offset) {
  const ir::Types& types = module_.types;
  Section& out = binary_.decorations;
  out.Add(spv::OpMemberDecorate, {structure, index, spv::DecorationOffset, offset});
  // A matrix's layout goes on the member that holds it, through any arrays.
  while (types[type].is_array()) type = types[type].element;
  if (!types[type].is_matrix()) return;
  out.Add(spv::OpMemberDecorate, {structure, index, spv::DecorationColMajor});
  out.Add(spv::OpMemberDecorate,
          {structure, index, spv::DecorationMatrixStride, types.Stride(types[type].element)});
}

}  // namespace refract::spirv
