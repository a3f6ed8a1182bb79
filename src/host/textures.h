// Parses textures and samplers from the syntax in docs/expectations.md. Throws a UsageError for one
// that does not suit the shader.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "host/contents.h"
#include "host/picture.h"
#include "refract/reflection.h"
#include "runtime/texture.h"

namespace refract::host {

// What a shader asks of a texture.
struct TextureUse {
  TextureShape shape;
  runtime::TextureDescription::Usage usage = runtime::TextureDescription::Usage::kSampled;
  bool typed = true;  // False for an OpenCL image, where each read chooses the type.
};

// Takes "@FILE.png" or "texture:SIZE[:FORMAT][:levels=N][:samples=N][:VALUES]".
Contents ParseTexture(std::string_view text, const TextureUse& use, const std::string& folder,
                      size_t max_size);

// Returns the texture as the new use sees it. A shader sees either the depths or the stencils of a
// texture that has both.
Contents Adapt(Contents texture, const TextureUse& use);

// Fills the texture with the texels of `parts`, which are its levels or its layers in order.
void JoinTextures(std::span<const Contents> parts, const TextureUse& use, Contents& texture);

// Takes "sampler:WORD,...".
runtime::Sampler ParseSampler(std::string_view text, bool comparison);

// Returns the sampler as CLK_ flags, which is how a kernel takes a sampler_t argument.
uint32_t ToOpenClFlags(const runtime::Sampler& sampler);

// The picture as a texture of one layer, in the given format.
Contents FromPicture(const Picture& picture, const runtime::TexelFormat& format);

}  // namespace refract::host
