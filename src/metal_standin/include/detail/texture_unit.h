// The interface through which the texture types reach the device. metal-cpu's host code includes
// this file too, so it is plain C++.
#pragma once

namespace __metal {

// It takes 8 bytes, as a sampler does in an argument buffer. The enumerators are in the order of
// Metal's own.
struct alignas(8) SamplerState {
  enum class Address : unsigned char { kZero, kEdge, kBorder, kRepeat, kMirror };
  enum class Border : unsigned char { kTransparentBlack, kOpaqueBlack, kOpaqueWhite };
  enum class Mip : unsigned char { kNone, kNearest, kLinear };
  enum class Compare : unsigned char {
    kNever,
    kLess,
    kLessEqual,
    kGreater,
    kGreaterEqual,
    kEqual,
    kNotEqual,
    kAlways
  };

  // The bounds on the level of detail are fixed-point numbers, as in a GPU.
  static constexpr unsigned kStepsInLevel = 256;
  static constexpr unsigned kLastStep = 0x3FFF;
  static constexpr unsigned ToSteps(float lod) {
    if (lod >= float{kLastStep} / kStepsInLevel) return kLastStep;
    return lod > 0 ? static_cast<unsigned>(lod * kStepsInLevel) : 0;
  }

  bool normalized : 1 = true;
  bool magnifies_linearly : 1 = false;
  bool minifies_linearly : 1 = false;
  Mip mip : 2 = Mip::kNone;
  Compare compare : 3 = Compare::kNever;
  Address address[3] = {Address::kEdge, Address::kEdge, Address::kEdge};
  unsigned min_lod : 14 = 0;
  Border border : 2 = Border::kTransparentBlack;
  unsigned max_lod : 14 = kLastStep;
};
static_assert(sizeof(SamplerState) == 8);

// A double holds a channel of any format exactly.
struct Color {
  double channels[4];
};

struct TexelPosition {
  unsigned xyz[3];
  unsigned layer;  // Each cube counts as six layers.
  unsigned level;
  unsigned sample = 0;
};

struct Lookup {
  SamplerState sampler;
  float coordinates[3] = {};
  unsigned layer = 0;  // Each cube counts as one layer.
  int offset[3] = {};
  float lod = 0;  // With gradients, this is a bias.
  bool has_level = false;
  bool has_gradients = false;
  float gradients[2][3] = {};
  bool compares = false;
  float reference = 0;
  int gathered_channel = -1;
};

struct TextureUnit {
  unsigned size[3];
  unsigned array_size;
  unsigned levels;
  unsigned samples;
  unsigned number;  // Counts a launch's writable textures from 1. It is 0 for the others.
  Color (*read)(const TextureUnit&, TexelPosition);
  void (*write)(const TextureUnit&, TexelPosition, Color);
  Color (*sample)(const TextureUnit&, const Lookup&);
};

}  // namespace __metal
