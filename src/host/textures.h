// Parses textures and samplers from the syntax in docs/expectations.md. Throws a UsageError for one
// that does not suit the shader.
#pragma once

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

// Updates a texture's description for a new use. Throws a UsageError if it does not suit that use.
void Adapt(runtime::TextureDescription& texture, const TextureUse& use);

// Takes "sampler:WORD,...".
runtime::Sampler ParseSampler(std::string_view text, bool comparison);

// Returns the sampler as CLK_ flags, which is how a kernel takes a sampler_t argument.
uint32_t ToOpenClFlags(const runtime::Sampler& sampler);

// The picture as a texture of one layer, in the given format.
Contents FromPicture(const Picture& picture, const runtime::TexelFormat& format);

}  // namespace refract::host
