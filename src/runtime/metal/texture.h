#pragma once

#include <memory>

#include "runtime/device.h"
#include "runtime/metal/context.h"

namespace refract::runtime::metal {

bool Supports(const Context& context, const TextureDescription& description);

// `context` must belong to `device`. Throws Unsupported if Supports returns false.
std::unique_ptr<Texture> CreateTexture(Device& device, Context& context,
                                       const TextureDescription& description);

// These take a texture that CreateTexture made. UseTexture gives Metal's texture to a command.
mtl::Texture* NativeTexture(const Texture& texture);
mtl::Texture* UseTexture(Texture& texture, const Batch& batch);

}  // namespace refract::runtime::metal
