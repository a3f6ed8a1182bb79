#include "backend/msl/dialect.h"

#include <array>

#include "backend/msl/passes/call_matrix_functions.h"
#include "base/concat.h"

namespace refract::msl {

using ir::TypeKind;

constexpr uint32_t kFirstVersionWithWideAtomics = 240;

// Metal has packed vector types of its own, and their constructors do the packing and unpacking.
std::string_view Dialect::PackedName(ir::TypeId vector, text::Packed what) {
  if (what == text::Packed::kUnpack) return NameOf(vector);
  return context_.types.Intern(Concat("packed_", NameOf(vector)));
}

std::string_view Dialect::SpaceName(Space space) {
  switch (space) {
    case Space::kWorkgroup:
      return "threadgroup";
    case Space::kStorage:
    case Space::kDevice:
      return coherence_.buffers ? "coherent(device) device" : "device";
    case Space::kUniform:
    case Space::kConstant:
    case Space::kImmediate:
      return "constant";
    case Space::kGeneric:
      Refuse(context_.types.span(),
             "Metal has no generic address space, and this pointer's space is not known");
    default:
      return "thread";
  }
}

std::string Dialect::TypeName(ir::TypeId id) {
  const ir::Type type = types()[id];
  switch (type.kind) {
    case TypeKind::kVector:
      return Concat(NameOf(type.element), type.count);
    case TypeKind::kMatrix:
      return Concat(NameOf(types().ScalarOf(id)), type.count, 'x', types()[type.element].count);
    case TypeKind::kAtomic:
      if (type.size == 8) {
        context_.types.Require(
            type.element == ir::kU64 ? Feature::kInt64MinMax : Feature::kInt64Atomics,
            "a 64-bit atomic");
        if (module().interface.msl.version < kFirstVersionWithWideAtomics) {
          Refuse(DiagnosticCode::kTargetVersion, context_.types.span(),
                 "a 64-bit atomic needs MSL 2.4 or later");
        }
      }
      return Concat("atomic_", NameOf(type.element));
    case TypeKind::kSubgroupMatrix:
      NameOf(type.element);  // Records the need for fp16.
      return SubgroupMatrixName(type, context_.types.span());
    case TypeKind::kArray:
      if (!types().IsBindingArray(id)) return "";
      context_.types.Require(Feature::kDescriptorIndexing, "a binding array");
      return Concat("array<", NameOf(type.element), ", ", type.count, '>');
    case TypeKind::kTexture:
      return TextureName(type);
    default:
      return type.is_handle() ? "sampler" : "";
  }
}

std::string Dialect::TextureName(const ir::Type& type) {
  constexpr auto kDimensions =
      std::to_array<std::string_view>({"1d", "2d", "3d", "cube", "_buffer"});
  constexpr auto kAccesses = std::to_array<std::string_view>({"read_write", "read", "write"});
  const ir::Texture texture = type.texture;
  context_.types.Require(Feature::kImages, "a texture");
  std::string name =
      Concat(texture.kind == ir::TextureClass::kDepth ? "depth" : "texture",
             kDimensions[static_cast<size_t>(texture.dimension)], texture.multisampled ? "_ms" : "",
             texture.arrayed ? "_array" : "", '<', NameOf(type.element));
  if (texture.kind == ir::TextureClass::kStorage || texture.multisampled) {
    Append(name, ", access::", kAccesses[static_cast<size_t>(texture.access)]);
  }
  if (coherence_.textures && texture.access == ir::Access::kReadWrite) {
    name += ", memory_coherence_device";
  }
  return name + '>';
}

}  // namespace refract::msl
