#include "runtime/gl/bindings.h"

#include <array>

#include "base/numbers.h"
#include "runtime/capacity.h"
#include "runtime/gl/texture.h"
#include "runtime/kernel_slots.h"

namespace refract::runtime::gl {
namespace {

void Configure(const Api& api, GLuint name, const Sampler& sampler) {
  // Each is in the order of its enum.
  constexpr auto kAddresses =
      std::to_array<GLint>({GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_BORDER});
  constexpr auto kComparisons = std::to_array<GLint>(
      {GL_NEVER, GL_LESS, GL_EQUAL, GL_LEQUAL, GL_GREATER, GL_NOTEQUAL, GL_GEQUAL});
  if (!sampler.normalized) throw Unsupported("OpenGL has no unnormalized samplers");

  api.glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, sampler.linear ? GL_LINEAR : GL_NEAREST);
  api.glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER,
                          sampler.linear ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_NEAREST);
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R}) {
    api.glSamplerParameteri(name, axis, kAddresses.at(static_cast<size_t>(sampler.address)));
  }
  if (sampler.compare == Sampler::Compare::kNone) return;
  api.glSamplerParameteri(name, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  api.glSamplerParameteri(name, GL_TEXTURE_COMPARE_FUNC,
                          kComparisons.at(static_cast<size_t>(sampler.compare)));
}

const DeviceTexture& TextureIn(const Argument& argument) {
  return static_cast<const DeviceTexture&>(*std::get<Texture*>(argument));
}

}  // namespace

void Bindings::Bind(const Shader& shader, std::span<const Argument> arguments,
                    const std::vector<FilledSlot>& slots) {
  for (const FilledSlot& filled : slots) {
    if (filled.slot.kind == Slot::Kind::kImageUnit) {
      const DeviceTexture& image = TextureIn(filled.value);
      context_.api.glBindImageTexture(filled.slot.index, image.name(), 0, GL_TRUE, 0, GL_READ_WRITE,
                                      image.internal_format());
    } else if (filled.slot.kind != Slot::Kind::kTextureUnit) {
      BindBuffer(filled);
    }
  }
  for (const GlslUniform& uniform : shader.glsl().uniforms) {
    if (uniform.texture) BindUnit(uniform, shader.entry_point(), arguments);
  }
}

void Bindings::BindBuffer(const FilledSlot& filled) {
  const bool is_storage = filled.slot.kind == Slot::Kind::kStorageBlock;
  BufferRange range;
  if (const auto* bytes = std::get_if<Bytes>(&filled.value)) {
    range = {&blocks_.emplace_back(context_, bytes->size()), 0, bytes->size()};
    range.buffer->Write(0, *bytes);
    if (is_storage) loop_reports_.push_back(range.buffer);  // No other value goes in storage.
  } else {
    range = std::get<BufferRange>(filled.value);
  }
  if (range.buffer == nullptr)
    range = {&blocks_.emplace_back(context_, kNullBufferSize), 0, kNullBufferSize};
  if (is_storage)
    RequireAtMost(range.size, context_.Integer(GL_MAX_SHADER_STORAGE_BLOCK_SIZE),
                  "bytes in a buffer");
  // A kernel reaches bytes through the words that hold them.
  const size_t size =
      RoundUp<size_t>(range.size, is_storage ? sizeof(uint32_t) : DeviceBuffer::kGranule);
  context_.api.glBindBufferRange(
      is_storage ? GL_SHADER_STORAGE_BUFFER : GL_UNIFORM_BUFFER, filled.slot.index, NameOf(range),
      static_cast<GLintptr>(range.offset), static_cast<GLsizeiptr>(size));
}

void Bindings::BindUnit(const GlslUniform& unit, const EntryPoint& entry_point,
                        std::span<const Argument> arguments) {
  const Api& api = context_.api;
  const DeviceTexture& texture = TextureIn(arguments[*unit.texture]);
  const TexelFormat& format = *texture.description().format;
  if (format.is_depth() && format.has_stencil()) {
    const bool reads_stencil =
        entry_point.resources[*unit.texture].texture.component != ScalarType::kF32;
    api.glTextureParameteri(texture.name(), GL_DEPTH_STENCIL_TEXTURE_MODE,
                            reads_stencil ? GL_STENCIL_INDEX : GL_DEPTH_COMPONENT);
  }
  api.glBindTextureUnit(unit.slot.index, texture.name());

  // Even a load needs a sampler that suits the texture, and the nearest texel suits them all.
  Owned& sampler = samplers_.emplace_back(
      context_, [](const Api& gl, GLuint name) { gl.glDeleteSamplers(1, &name); });
  api.glCreateSamplers(1, &sampler.name);
  Configure(api, sampler.name,
            unit.sampler ? std::get<Sampler>(arguments[*unit.sampler]) : Sampler());
  api.glBindSampler(unit.slot.index, sampler.name);
}

void Bindings::Finish() {
  context_.api.glMemoryBarrier(GL_ALL_BARRIER_BITS);
  context_.api.glFinish();
  for (Buffer* report : loop_reports_) RequireWholeLoops(*report);
}

}  // namespace refract::runtime::gl
