#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "ir/value.h"

namespace refract::ir {

enum class Access : uint8_t { kReadWrite, kRead, kWrite };

enum class Dimension : uint8_t { k1D, k2D, k3D, kCube, kBuffer };

enum class TextureClass : uint8_t {
  kSampled,
  kDepth,  // Loads and samples give a scalar.
  kStorage,
  kExternal,  // A video frame: one RGBA plane, unless SplitExternalTextures gives it more.
  // Vulkan's input attachment. It is only ever loaded, and only at the fragment's own position.
  kAttachment,
};

struct TexelFormat {
  std::string_view name;  // The format's name in WGSL.
  TypeId component;       // What a shader reads and writes: f32, i32 or u32.
  uint32_t spirv;         // An ImageFormat.
};
using TexelFormatId = uint8_t;  // An index into TexelFormats().
inline constexpr TexelFormatId kUnknownFormat = 0;
std::span<const TexelFormat> TexelFormats();

struct Texture {
  TextureClass kind = TextureClass::kSampled;
  Dimension dimension = Dimension::k2D;
  bool arrayed = false;
  bool multisampled = false;
  Access access = Access::kRead;
  TexelFormatId format = kUnknownFormat;

  uint32_t coordinate_count() const {
    if (dimension == Dimension::kBuffer) return 1;
    return dimension == Dimension::kCube ? 3 : static_cast<uint32_t>(dimension) + 1;
  }
  bool has_levels() const {
    return kind != TextureClass::kStorage && kind != TextureClass::kAttachment &&
           dimension != Dimension::kBuffer && !multisampled;
  }
  friend bool operator==(Texture, Texture) = default;
};

// The positions of a texture op's operands. Every texture op has all of them, and the ones that it
// does not use are absent Values.
enum TextureOperand : uint8_t {
  kTexture,
  kSampler,
  kCoordinates,   // Floats with a sampler, else i32 or u32.
  kLayer,         // i32 or u32.
  kLevel,         // f32 with a sampler, else i32 or u32.
  kSampleNumber,  // i32 or u32.
  kBias,
  kGradientX,
  kGradientY,
  kDepthReference,
  kTexelOffset,  // A constant vector of i32.
  kComponent,    // What a gather reads: a constant u32.
  kTexel,        // What a store writes.
  // An f32, below which a sample with derivatives or gradients does not go. It never comes with a
  // depth reference, or with a cube's gradients.
  kMinLevel,
  kTextureOperandCount,
};

}  // namespace refract::ir
