// Metal's names for our formats, and what it can do with each.
#pragma once

#include "runtime/device.h"
#include "runtime/metal/api.h"

namespace refract::runtime::metal {

mtl::PixelFormat PixelFormatOf(const TexelFormat& format);
mtl::VertexFormat VertexFormatOf(const VertexInput& input);

bool CanWrite(mtl::Device* device, const TexelFormat& format);
bool CanDrawTo(mtl::Device* device, const TexelFormat& format);
// Whether one function can both read and write a texture of that format.
bool CanReadAndWrite(mtl::Device* device, const TexelFormat& format);

}  // namespace refract::runtime::metal
