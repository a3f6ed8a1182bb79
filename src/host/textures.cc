#include "host/textures.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "base/concat.h"
#include "base/limits.h"
#include "host/errors.h"
#include "host/picture_texels.h"
#include "host/text.h"
#include "platform/files.h"
#include "runtime/depth_stencil.h"

namespace refract::host {
namespace {

using runtime::Sampler;
using runtime::TexelFormat;
using runtime::TextureDescription;
using Dimension = TextureShape::Dimension;

constexpr uint32_t kCubeFaces = 6;

// Each table is in the order of its enum.
constexpr auto kAddressNames =
    std::to_array<std::string_view>({"clamp", "repeat", "mirror", "border"});
constexpr auto kCompareNames = std::to_array<std::string_view>(
    {"", "less", "equal", "less-equal", "greater", "not-equal", "greater-equal"});

const TexelFormat& FormatNamed(std::string_view name) {
  if (const TexelFormat* format = runtime::FindTexelFormat(name)) return *format;
  throw UsageError(Concat("unknown format '", name, "'; use WebGPU's names, such as rgba8unorm"));
}

const TexelFormat& DefaultFormat(const TextureShape& shape) {
  if (!shape.format.empty()) return FormatNamed(shape.format);
  if (shape.depth) return FormatNamed("depth32float");
  if (shape.component == ScalarType::kU32) return FormatNamed("rgba32uint");
  return FormatNamed(shape.component == ScalarType::kI32 ? "rgba32sint" : "rgba8unorm");
}

// Lays the texture out as nested arrays, so that messages name a channel as
// "image[y][x][sample][channel]".
Layout LayoutOf(const TextureDescription& texture) {
  const TexelFormat& format = *texture.format;
  std::vector<DataType> types = {{.kind = DataType::Kind::kScalar,
                                  .scalar = format.stored,
                                  .size = format.size / format.channels}};
  if (format.channels > 1) AddArrayType(types, types.size() - 1, format.channels);
  if (texture.samples > 1) AddArrayType(types, types.size() - 1, texture.samples);
  if (texture.levels == 1) AddArrayType(types, types.size() - 1, texture.size[0]);
  const uint32_t root =
      AddArrayType(types, types.size() - 1, texture.SizeInBytes() / types.back().size);
  return {std::move(types), root};
}

size_t AxesOf(Dimension dimension) {
  if (dimension == Dimension::k1D || dimension == Dimension::kBuffer) return 1;
  return dimension == Dimension::k3D ? 3 : 2;
}

// Parses "WIDTHxHEIGHTxDEPTH": one number for each axis of the shape, and then the number of layers
// for an array or a cube.
void ParseSize(std::string_view text, const TextureShape& shape, TextureDescription& texture) {
  const bool cube = shape.dimension == Dimension::kCube;
  const size_t axes = AxesOf(shape.dimension);
  const size_t count = axes + (cube || shape.arrayed ? 1 : 0);
  if (static_cast<size_t>(std::ranges::count(text, 'x')) + 1 != count) {
    throw UsageError(Concat("its size takes ", count, " numbers joined by 'x', not '", text, '\''));
  }
  for (size_t axis = 0; axis < count; ++axis) {
    const uint32_t length = ParseCount(TakeUntil(text, 'x'));
    if (length == 0 || length > command_limits::kMaxTextureSide)
      throw UsageError(Concat("a side must be 1 to ", command_limits::kMaxTextureSide));
    (axis < axes ? texture.size[axis] : texture.layers) = length;
  }
}

// Reads texels from a PNG whose layers and samples are arranged as ToPicture arranges them.
runtime::Bytes ReadTexels(const std::string& path, const TextureDescription& texture) {
  const Picture picture = ReadPng(path);
  const size_t width = size_t{texture.size[0]} * texture.samples;
  const size_t height = size_t{texture.size[1]} * texture.size[2] * texture.layers;
  if (texture.levels != 1) throw UsageError("a PNG holds only one level");
  if (picture.width != width || picture.height != height) {
    throw UsageError(Concat('\'', path, "' is ", picture.width, 'x', picture.height,
                            ", but the texture needs ", width, 'x', height));
  }
  return ToTexels(picture, *texture.format);
}

void CheckSamples(const TextureDescription& texture, const TextureUse& use) {
  if (!std::has_single_bit(texture.samples) || texture.samples > command_limits::kMaxSamples) {
    throw UsageError(
        Concat("its samples must be a power of 2, up to ", command_limits::kMaxSamples));
  }
  if (use.usage == TextureDescription::Usage::kFrame) return;
  if (use.shape.multisampled == (texture.samples > 1)) return;
  throw UsageError(
      "a multisampled texture takes samples=4, or the like, and no other texture does");
}

bool Suits(const TexelFormat& format, const TextureUse& use) {
  const TextureShape& shape = use.shape;
  const bool is_frame = use.usage == TextureDescription::Usage::kFrame;
  if (!shape.format.empty()) return format.name == shape.format;
  if (shape.depth) return is_frame ? !format.is_color() : format.is_depth();
  if (is_frame && !format.is_color()) return false;
  const ScalarType component =
      shape.component == ScalarType::kF16 ? ScalarType::kF32 : shape.component;
  return !use.typed || format.component() == component ||
         (format.has_stencil() && component == ScalarType::kU32);
}

// Updates a texture's description for a use.
void Adapt(TextureDescription& texture, const TextureUse& use) {
  const TextureShape& shape = use.shape;
  const TexelFormat& format = *texture.format;
  CheckSamples(texture, use);
  if (!Suits(format, use)) {
    throw UsageError(Concat("the shader cannot use it in the format ", format.name));
  }

  const bool cube = shape.dimension == Dimension::kCube;
  const uint32_t layers_in_one = cube ? kCubeFaces : 1;
  if ((shape.arrayed ? texture.layers % layers_in_one != 0 : texture.layers != layers_in_one) ||
      (cube && texture.size[0] != texture.size[1]) ||
      (AxesOf(shape.dimension) == 1 && texture.size[1] != 1) ||
      (shape.dimension != Dimension::k3D && texture.size[2] != 1)) {
    throw UsageError(cube ? "a cube has six square layers" : "it has more axes than the shader's");
  }
  const auto most_levels =
      static_cast<uint32_t>(use.usage == TextureDescription::Usage::kSampled && !shape.multisampled
                                ? std::bit_width(std::ranges::max(texture.size))
                                : 1);
  if (texture.levels == 0 || texture.levels > most_levels) {
    throw UsageError(Concat("it can have 1 to ", most_levels, " levels"));
  }
  texture.usage = use.usage;
  texture.dimension = shape.dimension;
  texture.arrayed = shape.arrayed;
}

// Keeps only the depths or only the stencils of a texture that has both, unless it is a frame.
Contents VisiblePart(Contents contents, const TextureUse& use) {
  TextureDescription texture = *contents.texture;
  if (!texture.format->has_depth_and_stencil() || use.usage == TextureDescription::Usage::kFrame)
    return contents;
  auto planes = runtime::DepthStencilPlanes::Split(contents.bytes);
  const bool sees_stencil = !use.shape.depth && use.shape.component == ScalarType::kU32;
  texture.format = &FormatNamed(sees_stencil ? "stencil8" : "depth32float");
  return {LayoutOf(texture), std::move(sees_stencil ? planes.stencils : planes.depths), texture};
}

// Beside a depth, a stencil is stored as a float, which could hold other values too.
void RequireWholeStencils(const Contents& contents) {
  if (!contents.texture->format->has_depth_and_stencil()) return;
  for (size_t offset = sizeof(float); offset < contents.bytes.size(); offset += 2 * sizeof(float)) {
    const Scalar value = Scalar::Load(ScalarType::kF32, std::span(contents.bytes).subspan(offset));
    const double stencil = value.AsFloat();
    if (stencil >= 0 && stencil <= UINT8_MAX && stencil == std::floor(stencil)) continue;
    throw UsageError(
        Concat("each depth is followed by a stencil, which is a whole number from 0 "
               "to 255 and not ",
               value.ToString()));
  }
}

// Takes the values of one texel, and gives them to all.
Contents Fill(std::string_view values, const TextureDescription& texture) {
  const Layout one = LayoutOf({.format = texture.format});
  const runtime::Bytes texel = ParseContents(values, one, "", SIZE_MAX).bytes;
  runtime::Bytes texels(texture.SizeInBytes());
  for (size_t at = 0; at < texels.size(); ++at) texels[at] = texel[at % texture.format->size];
  return {LayoutOf(texture), std::move(texels), texture};
}

Contents ReadTexture(std::string_view text, const TextureUse& use, const std::string& folder,
                     size_t max_size) {
  TextureDescription texture = {.format = &DefaultFormat(use.shape)};
  if (text.starts_with('@') && IsPngPath(std::string(text))) {
    const Picture picture = ReadPng(platform::JoinPath(folder, *FileOfInput(text)));
    const bool is_unsigned = use.shape.component == ScalarType::kU32;
    const bool is_open =
        use.shape.format.empty() && !use.shape.depth && use.shape.component != ScalarType::kI32;
    Contents contents =
        FromPicture(picture, is_open ? FormatFor(picture, is_unsigned) : *texture.format);
    Adapt(*contents.texture, use);
    return contents;
  }
  if (!Consume(text, "texture:")) {
    throw UsageError("a texture takes @FILE.png or texture:SIZE[:FORMAT][:VALUES]");
  }

  ParseSize(TakeUntil(text, ':'), use.shape, texture);
  // Every format's name starts with r, b, d or "stencil", and no list of values does.
  if ((text.find_first_of("rbd") == 0 || text.starts_with("stencil")) && !IsFileInput(text) &&
      !text.starts_with("random:")) {
    texture.format = &FormatNamed(Trim(TakeUntil(text, ':')));
  }
  if (Consume(text, "levels=")) texture.levels = ParseCount(TakeUntil(text, ':'));
  if (Consume(text, "samples=")) texture.samples = ParseCount(TakeUntil(text, ':'));
  Adapt(texture, use);
  if (const size_t limit = std::min<size_t>(max_size, UINT32_MAX); texture.SizeInBytes() > limit) {
    throw runtime::Unsupported(Concat("a texture cannot be larger than ", limit, " bytes"));
  }

  text = Trim(text);
  if (Consume(text, "fill:")) return Fill(text, texture);
  if (text.starts_with('@') && IsPngPath(std::string(text))) {
    return {LayoutOf(texture), ReadTexels(platform::JoinPath(folder, *FileOfInput(text)), texture),
            texture};
  }
  Contents contents =
      ParseContents(text.empty() ? "zeros:1" : text, LayoutOf(texture), folder, max_size);
  if (contents.bytes.size() > texture.SizeInBytes()) {
    throw UsageError(Concat("the texture has ", texture.SizeInBytes(), " bytes, but '",
                            *FileOfInput(text), "' has ", contents.bytes.size()));
  }
  contents.bytes.resize(texture.SizeInBytes());
  contents.texture = texture;
  return contents;
}

}  // namespace

Contents ParseTexture(std::string_view text, const TextureUse& use, const std::string& folder,
                      size_t max_size) {
  Contents contents = ReadTexture(text, use, folder, max_size);
  RequireWholeStencils(contents);
  return VisiblePart(std::move(contents), use);
}

Contents Adapt(Contents texture, const TextureUse& use) {
  Adapt(*texture.texture, use);
  return VisiblePart(std::move(texture), use);
}

void JoinTextures(std::span<const Contents> parts, const TextureUse& use, Contents& texture) {
  const TextureDescription& whole = *texture.texture;
  size_t offset = 0;
  uint32_t level = 0;
  for (size_t index = 0; index < parts.size(); ++index) {
    if (!parts[index].texture) throw UsageError(Concat("part ", index + 1, " is not a texture"));
    const Contents part = VisiblePart(parts[index], use);
    if (offset + part.bytes.size() > whole.SizeInBytes())
      throw UsageError(Concat("it has no room for part ", index + 1));
    while (offset >= whole.OffsetOfLevel(level + 1)) ++level;
    const auto describe = [](const TextureDescription& any, const runtime::Extent& size) {
      return Concat(size[0], 'x', size[1], ':', any.format->name,
                    any.samples > 1 ? Concat(":samples=", any.samples) : "");
    };
    const std::string given = describe(*part.texture, part.texture->size);
    if (const std::string wanted = describe(whole, whole.SizeOfLevel(level)); given != wanted)
      throw UsageError(Concat("part ", index + 1, " must be ", wanted, ", but it is ", given));
    std::ranges::copy(part.bytes, std::span(texture.bytes).subspan(offset).begin());
    offset += part.bytes.size();
  }
  if (offset < whole.SizeInBytes())
    throw UsageError("it needs more parts, for all its levels and layers");
}

Sampler ParseSampler(std::string_view text, bool comparison) {
  if (!Consume(text, "sampler:")) throw UsageError("a sampler takes sampler:nearest, or the like");
  Sampler sampler;
  while (!text.empty()) {
    const std::string_view word = Trim(TakeUntil(text, ','));
    const auto address = std::ranges::find(kAddressNames, word);
    const auto compare = std::ranges::find(kCompareNames, word);
    if (word == "nearest" || word == "linear") {
      sampler.linear = word == "linear";
    } else if (word == "unnormalized") {
      sampler.normalized = false;
    } else if (address != kAddressNames.end()) {
      sampler.address = static_cast<Sampler::Address>(address - kAddressNames.begin());
    } else if (compare != kCompareNames.end()) {
      sampler.compare = static_cast<Sampler::Compare>(compare - kCompareNames.begin());
    } else {
      throw UsageError(Concat("unknown sampler setting '", word, '\''));
    }
  }
  if (comparison == (sampler.compare != Sampler::Compare::kNone)) return sampler;
  throw UsageError("a comparison sampler takes a test such as 'less', and no other sampler does");
}

uint32_t ToOpenClFlags(const Sampler& sampler) {
  constexpr uint32_t kNormalized = 0x1;
  constexpr uint32_t kNearest = 0x10;
  constexpr uint32_t kLinear = 0x20;
  // Indexed by Sampler::Address.
  constexpr std::array<uint32_t, 4> kAddresses = {0x2, 0x6, 0x8, 0x4};
  return (sampler.normalized ? kNormalized : 0) | (sampler.linear ? kLinear : kNearest) |
         kAddresses[static_cast<size_t>(sampler.address)];
}

Contents FromPicture(const Picture& picture, const TexelFormat& format) {
  const TextureDescription texture = {.format = &format,
                                      .size = {picture.width, picture.height, 1}};
  return {LayoutOf(texture), ToTexels(picture, format), texture};
}

}  // namespace refract::host
