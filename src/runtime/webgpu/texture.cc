#include "runtime/webgpu/texture.h"

#include <algorithm>
#include <string>

#include "base/concat.h"
#include "base/error.h"
#include "base/numbers.h"
#include "refract/compiler.h"
#include "runtime/depth_stencil.h"
#include "runtime/sample_moves.h"
#include "runtime/webgpu/drawing.h"
#include "runtime/webgpu/enums.h"
#include "runtime/webgpu/program.h"

namespace refract::runtime::webgpu {
namespace {

using Dimension = TextureShape::Dimension;
using Usage = TextureDescription::Usage;

// WebGPU cannot copy floats into a depth texture, so a draw writes them.
constexpr std::string_view kDepthShaders = R"(
@group(0) @binding(0) var colors: texture_2d<f32>;

@vertex fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(select(vec2f(-1), vec2f(3), vec2(i == 1, i == 2)), 0, 1);
}
@fragment fn to_depth(@builtin(position) at: vec4f) -> @builtin(frag_depth) f32 {
  return textureLoad(colors, vec2u(at.xy), 0).r;
}
)";
enum DepthShader : uint8_t { kCover, kToDepth };

constexpr size_t kRowAlignment = 256;

std::unique_ptr<Program> Load(const Context& context, std::string_view wgsl) {
  const Result shaders = Compile({Language::kWgsl, "moves.wgsl", wgsl}, {.target = Target::kWgsl});
  REFRACT_CHECK(shaders.ok());
  return std::make_unique<WgslProgram>(context, shaders.code, shaders.reflection);
}

SampleMover MoverFor(const Context& context) {
  return {.create =
              [&](const TextureDescription& texture) {
                return std::make_unique<DeviceTexture>(context, texture);
              },
          .load = [&](const std::string& wgsl) { return Load(context, wgsl); },
          .draw = [&](const Drawing& drawing) { Draw(context, drawing); }};
}

bool HasFloatDepths(const TexelFormat& format) {
  return format.is_depth() && format.stored == ScalarType::kF32;
}

Flags UsageOf(const TextureDescription& texture) {
  const bool is_drawn = texture.samples > 1 || HasFloatDepths(*texture.format);
  Flags usage = texture.samples > 1 ? kSampledTexture : kSampledTexture | kTextureCopies;
  if (texture.usage == Usage::kFrame || is_drawn) usage |= kAttachment;
  if (texture.usage == Usage::kStorage || texture.usage == Usage::kSampledAndStorage)
    usage |= kStorageTexture;
  return usage;
}

Owned Create(const Context& context, const TextureDescription& texture) {
  const Enum format = FormatOf(*texture.format);
  const bool is_1d = texture.dimension == Dimension::k1D;
  if (format == 0 || texture.dimension == Dimension::kBuffer || (is_1d && texture.arrayed)) {
    throw Unsupported(Concat("WebGPU has no such texture of ", texture.format->name));
  }
  const Extent size = texture.BoxOfLevel(0).size;
  const Enum axes = texture.dimension == Dimension::k3D ? 3 : 2;
  try {
    return context.Create(context.api.DeviceCreateTexture, context.api.TextureRelease,
                          {.usage = UsageOf(texture),
                           .axes = is_1d ? 1 : axes,
                           .size = {size[0], size[1], size[2]},
                           .format = format,
                           .levels = texture.levels,
                           .samples = texture.samples});
  } catch (const OutOfMemory&) {
    throw;
  } catch (const DriverError& error) {
    throw Unsupported(error.what());  // WebGPU has no other way to ask what a format can do.
  }
}

TextureDescription Plane(const TexelFormat* format, const TextureBox& box, Usage usage) {
  return {.format = format, .usage = usage, .size = {box.size[0], box.size[1], 1}};
}

Vector3 ToVector(const Extent& extent) { return {extent[0], extent[1], extent[2]}; }

}  // namespace

DeviceTexture::DeviceTexture(const Context& context, const TextureDescription& description)
    : Texture(description), context_(context), texture_(Create(context, description)) {}

DeviceTexture::DeviceTexture(const DeviceTexture& whole, const TextureBox& box, uint32_t layer)
    : Texture(Plane(whole.description().format, box, Usage::kFrame)),
      context_(whole.context_),
      texture_(whole.texture_),
      first_level_(box.level),
      first_layer_(box.origin[2] + layer) {
  const Extent size = whole.description().SizeOfLevel(box.level);
  if (size[0] != box.size[0] || size[1] != box.size[1]) {
    throw Unsupported("WebGPU cannot copy a part of a depth texture's layer");
  }
}

ViewDimension DeviceTexture::view_dimension() const {
  const bool arrayed = description().arrayed;
  switch (description().dimension) {
    case Dimension::k1D:
      return ViewDimension::k1D;
    case Dimension::k3D:
      return ViewDimension::k3D;
    case Dimension::kCube:
      return arrayed ? ViewDimension::kCubeArray : ViewDimension::kCube;
    default:
      return arrayed ? ViewDimension::k2DArray : ViewDimension::k2D;
  }
}

Owned DeviceTexture::CreateView(Aspect aspect) const {
  return context_.Create(context_.api.TextureCreateView, context_.api.TextureViewRelease,
                         {.dimension = view_dimension(),
                          .first_level = first_level_,
                          .levels = description().levels,
                          .first_layer = first_layer_,
                          .layers = description().layers,
                          .aspect = aspect},
                         texture_.get());
}

void DeviceTexture::Upload(const TextureBox& box, Aspect aspect,
                           std::span<const std::byte> texels) const {
  const TexelsInTexture place = {texture_.get(), box.level, ToVector(box.origin), aspect};
  const TexelLayout layout = {
      .row_bytes = static_cast<uint32_t>(texels.size() / box.size[1] / box.size[2]),
      .rows = box.size[1]};
  const Vector3 size = ToVector(box.size);
  context_.api.QueueWriteTexture(context_.queue(), &place, texels.data(), texels.size(), &layout,
                                 &size);
  Context::Check();
}

void DeviceTexture::Download(const TextureBox& box, Aspect aspect,
                             std::span<std::byte> texels) const {
  const size_t rows = size_t{box.size[1]} * box.size[2];
  const size_t row_bytes = texels.size() / rows;
  const size_t pitch = RoundUp(row_bytes, kRowAlignment);
  const Bytes padded = context_.Download(pitch * rows, [&](Handle encoder, Handle buffer) {
    const TexelsInTexture from = {texture_.get(), box.level, ToVector(box.origin), aspect};
    const TexelsInBuffer to = {{.row_bytes = static_cast<uint32_t>(pitch), .rows = box.size[1]},
                               buffer};
    const Vector3 size = ToVector(box.size);
    context_.api.CommandEncoderCopyTextureToBuffer(encoder, &from, &to, &size);
  });
  for (size_t row = 0; row < rows; ++row) {
    std::copy_n(&padded[row * pitch], row_bytes, &texels[row * row_bytes]);
  }
}

void DeviceTexture::WriteDepths(const TextureBox& box, std::span<const std::byte> depths) const {
  const std::unique_ptr<Program> shaders = Load(context_, kDepthShaders);
  DeviceTexture colors(context_, Plane(FindTexelFormat("r32float"), box, Usage::kSampled));
  const size_t size = colors.description().SizeInBytes();
  for (uint32_t layer = 0; layer < box.size[2]; ++layer) {
    DeviceTexture plane(*this, box, layer);
    colors.Write(depths.subspan(layer * size, size));
    Draw(context_, {.vertex = {shaders.get(), kCover},
                    .fragment = {shaders.get(), kToDepth, {&colors}},
                    .vertex_count = 3,
                    .instance_count = 1,
                    .depth = &plane,
                    .state = {.depth = {.compare = Comparison::kAlways}}});
  }
}

void DeviceTexture::WriteBox(const TextureBox& box, std::span<const std::byte> texels) {
  const TexelFormat& format = *description().format;
  if (description().samples > 1) return MoverFor(context_).Write(*this, texels);
  if (!HasFloatDepths(format)) return Upload(box, Aspect::kAll, texels);
  if (!format.has_stencil()) return WriteDepths(box, texels);
  const auto planes = DepthStencilPlanes::Split(texels);
  WriteDepths(box, planes.depths);
  Upload(box, Aspect::kStencil, planes.stencils);
}

void DeviceTexture::ReadBox(const TextureBox& box, std::span<std::byte> texels) {
  const TexelFormat& format = *description().format;
  if (description().samples > 1) return MoverFor(context_).Read(*this, texels);
  if (!format.is_depth() || !format.has_stencil()) return Download(box, Aspect::kAll, texels);
  DepthStencilPlanes planes(texels.size());
  Download(box, Aspect::kDepth, planes.depths);
  Download(box, Aspect::kStencil, planes.stencils);
  planes.Join(texels);
}

}  // namespace refract::runtime::webgpu
