// Textures and samplers from their text, as docs/expectations.md has it. What does not suit the
// shader is thrown as a UsageError.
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
  bool typed = true;  // An OpenCL image is not: each call that reads it picks a type.
};

// Takes "@FILE.png" or "texture:SIZE[:FORMAT][:levels=N][:samples=N][:VALUES]".
Contents ParseTexture(std::string_view text, const TextureUse& use, const std::string& folder,
                      size_t max_size);

// Fits a texture that was made for one use to another.
void Adapt(runtime::TextureDescription& texture, const TextureUse& use);

// Takes "sampler:WORD,...".
runtime::Sampler ParseSampler(std::string_view text, bool comparison);

// A kernel takes a sampler_t as a value: these CLK_ flags.
uint32_t ToOpenClFlags(const runtime::Sampler& sampler);

// The picture as a texture of one layer, in the given format.
Contents FromPicture(const Picture& picture, const runtime::TexelFormat& format);

}  // namespace refract::host
