#include "runtime/gl/texture.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <string>

#include "base/concat.h"
#include "base/error.h"
#include "refract/compiler.h"
#include "runtime/depth_stencil.h"
#include "runtime/gl/drawing.h"
#include "runtime/gl/program.h"
#include "runtime/sample_moves.h"

namespace refract::runtime::gl {
namespace {

using Dimension = TextureShape::Dimension;
using Usage = TextureDescription::Usage;

GLenum TargetOf(const TextureDescription& description) {
  if (description.samples > 1) return GL_TEXTURE_2D_MULTISAMPLE;
  if (description.dimension == Dimension::kBuffer) return GL_TEXTURE_BUFFER;
  if (description.dimension == Dimension::k3D) return GL_TEXTURE_3D;
  if (description.dimension == Dimension::kCube) {
    return description.arrayed ? GL_TEXTURE_CUBE_MAP_ARRAY : GL_TEXTURE_CUBE_MAP;
  }
  return description.arrayed ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
}

// A box in OpenGL's terms, where layers are always the third axis.
struct Region {
  Region(const TextureDescription& description, const TextureBox& box)
      : level(static_cast<GLint>(box.level)) {
    for (size_t axis = 0; axis < origin.size(); ++axis) {
      const size_t from = description.dimension == Dimension::k1D && axis != 0 ? 3 - axis : axis;
      origin.at(axis) = static_cast<GLint>(box.origin.at(from));
      size.at(axis) = static_cast<GLsizei>(box.size.at(from));
    }
  }

  GLint level;
  std::array<GLint, 3> origin{};
  std::array<GLsizei, 3> size{};
};

bool FitsLimits(const TextureDescription& description, const Limits& limits) {
  const uint32_t longest = description.dimension == Dimension::kBuffer ? limits.texture_size_buffer
                           : description.dimension == Dimension::k3D   ? limits.texture_size_3d
                                                                       : limits.texture_size_2d;
  return std::ranges::max(description.size) <= longest &&
         description.layers <= limits.texture_layers;
}

// Beside a depth, OpenGL has the stencil in the low byte of the texel's second word.
constexpr size_t kDepthStencilBytes = 8;
constexpr size_t kStencilOffset = 4;

Bytes WithIntegerStencils(std::span<const std::byte> texels) {
  Bytes packed(texels.begin(), texels.end());
  const Bytes stencils = DepthStencilPlanes::Split(texels).stencils;
  for (size_t index = 0; index < stencils.size(); ++index) {
    packed[(index * kDepthStencilBytes) + kStencilOffset] = stencils[index];
  }
  return packed;
}

void MakeStencilsFloats(std::span<std::byte> texels) {
  for (size_t at = kStencilOffset; at < texels.size(); at += kDepthStencilBytes) {
    const auto stencil = static_cast<float>(std::to_integer<uint8_t>(texels[at]));
    std::memcpy(&texels[at], &stencil, sizeof(stencil));
  }
}

std::unique_ptr<Program> LoadEveryEntryPoint(Context& context, const std::string& wgsl) {
  auto program = std::make_unique<GlslProgram>(context);
  const refract::Program source({Language::kWgsl, "samples.wgsl", wgsl});
  for (const EntryPoint& entry_point : source.parsed().reflection.entry_points) {
    const Result result = source.Compile({.target = Target::kGlsl,
                                          .entry_point = entry_point.name,
                                          .glsl_version = GlslVersion::k450});
    REFRACT_CHECK(result.ok());
    program->Add(result.code, result.reflection);
  }
  return program;
}

SampleMover MoverFor(Context& context) {
  return {.create =
              [&](const TextureDescription& description) {
                return std::make_unique<DeviceTexture>(context, description);
              },
          .load = [&](const std::string& wgsl) { return LoadEveryEntryPoint(context, wgsl); },
          .draw = [&](const Drawing& drawing) { Draw(context, drawing); }};
}

}  // namespace

bool Supports(Context& context, const TextureDescription& description) {
  const std::optional<Format> format = FindFormat(*description.format);
  if (!format || !FitsLimits(description, context.info.limits)) return false;
  if (description.samples > 1 && description.arrayed) return false;
  // A buffer's texels are never reordered.
  if (description.dimension == Dimension::kBuffer && format->channels == GL_BGRA) return false;

  bool is_supported = true;
  context.Use("asking about a format", [&] {
    const auto has = [&](GLenum property, GLint answer) {
      std::array<GLint, 16> answers{};
      context.api.glGetInternalformativ(TargetOf(description), format->internal, property,
                                        answers.size(), answers.data());
      return std::ranges::count(answers, answer) != 0;
    };
    const Usage usage = description.usage;
    const bool is_stored = usage == Usage::kStorage || usage == Usage::kSampledAndStorage;
    is_supported =
        has(GL_INTERNALFORMAT_SUPPORTED, GL_TRUE) &&
        (usage != Usage::kFrame || has(GL_FRAMEBUFFER_RENDERABLE, GL_FULL_SUPPORT)) &&
        (!is_stored || has(GL_SHADER_IMAGE_STORE, GL_FULL_SUPPORT)) &&
        (description.samples == 1 || has(GL_SAMPLES, static_cast<GLint>(description.samples)));
  });
  return is_supported;
}

DeviceTexture::DeviceTexture(Context& context, const TextureDescription& description)
    : Texture(description),
      context_(context),
      memory_(description.memory),
      object_(context, [](const Api& api, GLuint name) { api.glDeleteTextures(1, &name); }) {
  if (!Supports(context, description)) {
    throw Unsupported(
        Concat("the device has no such texture in the format ", description.format->name));
  }
  format_ = *FindFormat(*description.format);
  if (description.dimension == Dimension::kBuffer && memory_.buffer == nullptr) {
    memory_ = {&own_buffer_.emplace(context, description.SizeInBytes())};
  }
  context.Use("creating a texture", [&] { Allocate(); });
}

void DeviceTexture::Allocate() {
  const Api& api = context_.api;
  const GLenum target = TargetOf(description());
  const auto [width, height, depth] = Region(description(), description().BoxOfLevel(0)).size;
  const auto levels = static_cast<GLsizei>(description().levels);
  api.glCreateTextures(target, 1, &object_.name);
  if (target == GL_TEXTURE_BUFFER) {
    api.glTextureBufferRange(name(), format_.internal, NameOf(memory_),
                             static_cast<GLintptr>(memory_.offset),
                             static_cast<GLsizeiptr>(description().SizeInBytes()));
  } else if (target == GL_TEXTURE_2D_MULTISAMPLE) {
    api.glTextureStorage2DMultisample(name(), static_cast<GLsizei>(description().samples),
                                      format_.internal, width, height, GL_TRUE);
  } else if (target == GL_TEXTURE_2D || target == GL_TEXTURE_CUBE_MAP) {
    api.glTextureStorage2D(name(), levels, format_.internal, width, height);
  } else {
    api.glTextureStorage3D(name(), levels, format_.internal, width, height, depth);
  }
}

void DeviceTexture::WriteBox(const TextureBox& box, std::span<const std::byte> texels) {
  if (description().samples > 1) return MoverFor(context_).Write(*this, texels);
  if (description().dimension == Dimension::kBuffer) {
    return memory_.buffer->Write(
        memory_.offset + (size_t{box.origin[0]} * description().format->size), texels);
  }
  Bytes packed;
  if (format_.channels == GL_DEPTH_STENCIL) texels = packed = WithIntegerStencils(texels);
  context_.Use("writing a texture", [&] {
    const auto [level, origin, size] = Region(description(), box);
    if (TargetOf(description()) == GL_TEXTURE_2D) {
      context_.api.glTextureSubImage2D(name(), level, origin[0], origin[1], size[0], size[1],
                                       format_.channels, format_.type, texels.data());
    } else {
      context_.api.glTextureSubImage3D(name(), level, origin[0], origin[1], origin[2], size[0],
                                       size[1], size[2], format_.channels, format_.type,
                                       texels.data());
    }
  });
}

void DeviceTexture::ReadBox(const TextureBox& box, std::span<std::byte> texels) {
  if (description().samples > 1) return MoverFor(context_).Read(*this, texels);
  if (description().dimension == Dimension::kBuffer) {
    return memory_.buffer->Read(
        memory_.offset + (size_t{box.origin[0]} * description().format->size), texels);
  }
  context_.Use("reading a texture", [&] {
    const auto [level, origin, size] = Region(description(), box);
    context_.api.glGetTextureSubImage(name(), level, origin[0], origin[1], origin[2], size[0],
                                      size[1], size[2], format_.channels, format_.type,
                                      static_cast<GLsizei>(texels.size()), texels.data());
  });
  if (format_.channels == GL_DEPTH_STENCIL) MakeStencilsFloats(texels);
}

}  // namespace refract::runtime::gl
