// The parts of a draw that no shader decides. Each has the meaning that WebGPU gives it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "refract/reflection.h"
#include "runtime/buffer.h"

namespace refract::runtime {

struct VertexInput {
  enum class Packing : uint8_t {
    kNone,
    kBgra,     // WebGPU's unorm8x4-bgra.
    k1010102,  // Four normalized lanes in one u32, or in one i32 if they are signed.
  };

  uint32_t size() const {  // Of one value, in bytes.
    using enum ScalarType;
    if (packing == Packing::k1010102) return 4;
    if (scalar == kU8 || scalar == kI8) return lanes;
    return lanes * (scalar == kU16 || scalar == kI16 || scalar == kF16 ? 2 : 4);
  }

  uint32_t location = 0;
  ScalarType scalar = ScalarType::kF32;  // The type of a lane in the buffer.
  uint32_t lanes = 1;
  uint32_t stride = 0;  // With 0, every vertex reads the same value.
  // It starts at the first vertex's value, which is aligned only to 4 or to its own size.
  BufferRange values;
  bool normalized = false;  // The shader sees an integer as a fraction of its type's largest value.
  Packing packing = Packing::kNone;
  bool per_instance = false;
};

// In a strip, the largest value of the index's type starts a new strip.
struct Indices {
  BufferRange values;
  ScalarType scalar = ScalarType::kU32;  // u16 or u32.
  int32_t base_vertex = 0;               // This is added to each index.
};

enum class Topology : uint8_t { kTriangles, kPoints, kLines, kLineStrip, kTriangleStrip };

enum class Cull : uint8_t { kNone, kFront, kBack };

// The new value is on the left of the comparison, and the stored one is on the right.
enum class Comparison : uint8_t {
  kNever,
  kLess,
  kEqual,
  kLessEqual,
  kGreater,
  kNotEqual,
  kGreaterEqual,
  kAlways,
};

struct DepthState {
  Comparison compare = Comparison::kLess;
  bool writes = true;
  int32_t bias = 0;
  float slope_bias = 0;
};

enum class StencilOperation : uint8_t {
  kKeep,
  kZero,
  kReplace,
  kIncrementClamp,
  kDecrementClamp,
  kInvert,
  kIncrementWrap,
  kDecrementWrap,
};

struct StencilState {
  struct Face {
    Comparison compare = Comparison::kAlways;
    StencilOperation fail = StencilOperation::kKeep;
    StencilOperation depth_fail = StencilOperation::kKeep;
    StencilOperation pass = StencilOperation::kKeep;
  };

  Face front;
  Face back;
  uint8_t reference = 0;
  uint8_t read_mask = UINT8_MAX;
  uint8_t write_mask = UINT8_MAX;
};

enum class BlendFactor : uint8_t {
  kZero,
  kOne,
  kSource,
  kOneMinusSource,
  kSourceAlpha,
  kOneMinusSourceAlpha,
  kDestination,
  kOneMinusDestination,
  kDestinationAlpha,
  kOneMinusDestinationAlpha,
  kSourceAlphaSaturated,
  kConstant,
  kOneMinusConstant,
  kSecondSource,
  kOneMinusSecondSource,
  kSecondSourceAlpha,
  kOneMinusSecondSourceAlpha,
};

enum class BlendOperation : uint8_t { kAdd, kSubtract, kReverseSubtract, kMin, kMax };

// The default replaces what the frame holds.
struct BlendEquation {
  BlendFactor source = BlendFactor::kOne;
  BlendFactor destination = BlendFactor::kZero;
  BlendOperation operation = BlendOperation::kAdd;
  friend bool operator==(BlendEquation, BlendEquation) = default;
};

// A shader's second source has no effect unless a factor here names it.
struct ColorState {
  bool blends() const { return color != BlendEquation() || alpha != BlendEquation(); }

  BlendEquation color;
  BlendEquation alpha;
  uint8_t write_mask = 0xF;  // Red is the lowest bit, and alpha is the highest.
};

// In pixels, from the top left corner of the frame.
struct Viewport {
  float x = 0, y = 0, width = 0, height = 0;
  float min_depth = 0, max_depth = 1;
};
struct Scissor {
  uint32_t x = 0, y = 0, width = 0, height = 0;
};

struct DrawState {
  bool is_strip() const {
    return topology == Topology::kLineStrip || topology == Topology::kTriangleStrip;
  }
  ColorState ColorAt(size_t location) const {
    return location < colors.size() ? colors[location] : ColorState();
  }

  Topology topology = Topology::kTriangles;
  Cull cull = Cull::kNone;
  bool front_is_clockwise = false;
  DepthState depth;                // It applies only if the draw has a frame with a depth.
  StencilState stencil;            // It applies only if the draw has a frame with a stencil.
  std::vector<ColorState> colors;  // These are indexed by location.
  std::array<float, 4> blend_constant = {};
  std::optional<Viewport> viewport;  // By default, it is the whole frame.
  std::optional<Scissor> scissor;
};

}  // namespace refract::runtime
