#pragma once

#include "ir/module.h"
#include "refract/options.h"

namespace refract::hlsl {

// The constant buffers that the source gives no binding. Options::bindings can move them.
inline constexpr Binding kImmediateBinding = {.group = 1000, .binding = 0};
inline constexpr Binding kHiddenBinding = {.group = 1000, .binding = 1};

// A storage texture that is only read is declared as a plain one, because many devices can read
// only a few formats through an unordered access view.
inline bool IsWritable(ir::Texture texture) { return texture.access != ir::Access::kRead; }

// Returns the kind of register that a resource takes.
inline Slot::Kind RegisterKindOf(const ir::Module& module, ir::GlobalId resource) {
  const ir::Type pointer = module.types[module[resource].type];
  const ir::Type contents = module.types[pointer.element];
  if (pointer.space != Space::kStorage && pointer.space != Space::kHandle)
    return Slot::Kind::kConstantBuffer;
  if (contents.is_handle() && contents.kind != ir::TypeKind::kTexture)
    return Slot::Kind::kSamplerState;
  const bool is_writable =
      contents.is_handle() ? IsWritable(contents.texture) : pointer.access != ir::Access::kRead;
  return is_writable ? Slot::Kind::kUnorderedAccess : Slot::Kind::kShaderResource;
}

}  // namespace refract::hlsl
