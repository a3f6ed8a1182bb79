#include "backend/opencl/dialect.h"

#include <array>

#include "base/concat.h"

namespace refract::opencl {

using ir::TypeKind;

std::string_view Dialect::SpaceName(Space space) {
  switch (space) {
    case Space::kWorkgroup:
      return "local";
    case Space::kStorage:
    case Space::kDevice:
      return "global";
    case Space::kUniform:
    case Space::kConstant:
      return "constant";
    case Space::kGeneric:
      return "generic";
    default:
      return "private";
  }
}

std::string Dialect::TypeName(ir::TypeId id) {
  const ir::Type type = types()[id];
  switch (type.kind) {
    case TypeKind::kVector:  // A vector of bools is a mask of ints.
      return Concat(NameOf(type.of_bools() ? ir::kI32 : type.element), type.count);
    case TypeKind::kAtomic:
      return std::string(NameOf(type.element));
    case TypeKind::kTexture:
      return ImageName(type.texture);
    default:
      return type.is_handle() ? "sampler_t" : "";
  }
}

std::string Dialect::ImageName(ir::Texture texture) {
  constexpr auto kAccesses =
      std::to_array<std::string_view>({"read_write", "read_only", "write_only"});
  context_.types.Require(Feature::kImages, "an image");
  writes_3d_images_ |=
      texture.dimension == ir::Dimension::k3D && texture.access != ir::Access::kRead;
  return Concat(kAccesses[static_cast<size_t>(texture.access)], " image",
                texture.coordinate_count(), 'd', texture.arrayed ? "_array" : "",
                texture.dimension == ir::Dimension::kBuffer ? "_buffer" : "",
                texture.kind == ir::TextureClass::kDepth ? "_depth" : "", "_t");
}

}  // namespace refract::opencl
