// Textures and samplers, as every driver sees them.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "refract/reflection.h"
#include "runtime/buffer.h"

namespace refract::runtime {

using Extent = std::array<uint32_t, 3>;

struct TexelFormat {
  enum class Encoding : uint8_t { kUnorm, kSnorm, kUint, kSint, kFloat };

  std::string_view name;  // As WebGPU has it.
  Encoding encoding;
  // A texel is stored as `channels` of these. A packed format such as rgb10a2unorm is one u32. The
  // depth of depth24plus is an f32, and a stencil beside a depth is a second f32, from 0 to 255.
  ScalarType stored;
  uint32_t channels;
  uint32_t size;  // Of a texel, in bytes.

  bool is_depth() const { return name.starts_with("depth"); }
  bool has_stencil() const { return name.ends_with("stencil8"); }
  bool is_color() const { return !is_depth() && !has_stencil(); }
  bool has_depth_and_stencil() const { return is_depth() && has_stencil(); }
  // What a shader reads and writes: f32, u32 or i32.
  ScalarType component() const;
};

// OpenCL's name for a format: its cl_channel_order and its cl_channel_type.
struct OpenClFormat {
  uint32_t order = 0;
  uint32_t type = 0;
  friend bool operator==(OpenClFormat, OpenClFormat) = default;
};

// Returns nothing for a format that OpenCL lacks.
std::optional<OpenClFormat> OpenClFormatOf(const TexelFormat& format);

std::span<const TexelFormat> TexelFormats();
// Null if there is none of that name.
const TexelFormat* FindTexelFormat(std::string_view name);

// Some texels of one level. Layers count as the axis after the last one of a layer.
struct TextureBox {
  Extent origin = {0, 0, 0};
  Extent size = {1, 1, 1};
  uint32_t level = 0;
};

struct TextureDescription {
  enum class Usage : uint8_t { kSampled, kStorage, kFrame, kSampledAndStorage };
  // What code does to a storage texture whose format it does not name, as in OpenCL C.
  enum class Formatless : uint8_t { kNothing, kWrites, kReadsAndWrites };

  const TexelFormat* format = nullptr;
  Usage usage = Usage::kSampled;
  TextureShape::Dimension dimension = TextureShape::Dimension::k2D;
  bool arrayed = false;
  Extent size = {1, 1, 1};  // The depth is 1 unless it is 3D.
  uint32_t layers = 1;      // A cube has six.
  uint32_t levels = 1;
  uint32_t samples = 1;  // If there are several, every box must cover the whole texture.
  BufferRange memory;    // Dimension::kBuffer shares this, if given. Its buffer must outlive it.
  Formatless formatless = Formatless::kNothing;
  std::optional<OpenClFormat> stands_for;  // What kernels are told, if `format` is a substitute.

  Extent SizeOfLevel(uint32_t level) const;
  std::optional<size_t> LayerAxis() const;  // Returns the axis of a TextureBox that counts layers.
  TextureBox BoxOfLevel(uint32_t level) const;
  size_t SizeInBytes(const TextureBox& box) const;
  // Texels are packed with no gaps: by level, then layer, then slice, then row. A texel's samples
  // lie side by side. This gives the byte at which a level starts.
  size_t OffsetOfLevel(uint32_t level) const;
  size_t SizeInBytes() const { return OffsetOfLevel(levels); }
};

// Its first contents are undefined. Texels come and go with no gaps between rows, and a write or a
// read behaves as a Buffer's does.
class Texture {
 public:
  explicit Texture(const TextureDescription& description) : description_(description) {}
  virtual ~Texture() = default;

  const TextureDescription& description() const { return description_; }

  // These transfer the whole texture, which is SizeInBytes() long.
  void Write(std::span<const std::byte> texels);
  void Read(std::span<std::byte> texels);

  virtual void WriteBox(const TextureBox& box, std::span<const std::byte> texels) = 0;
  virtual void ReadBox(const TextureBox& box, std::span<std::byte> texels) = 0;
  virtual void CopyFromBuffer(const TextureBox& box, Buffer& buffer, size_t offset);
  virtual void CopyToBuffer(const TextureBox& box, Buffer& buffer, size_t offset);

 private:
  TextureDescription description_;
};

struct Sampler {
  enum class Address : uint8_t { kClamp, kRepeat, kMirror, kBorder };  // The border is all zeros.
  enum class Compare : uint8_t {
    kNone,
    kLess,
    kEqual,
    kLessEqual,
    kGreater,
    kNotEqual,
    kGreaterEqual,
  };

  bool linear = false;  // Whether it filters, both between texels and between levels.
  bool normalized = true;
  Address address = Address::kClamp;
  Compare compare = Compare::kNone;
  friend auto operator<=>(Sampler, Sampler) = default;
};

}  // namespace refract::runtime
