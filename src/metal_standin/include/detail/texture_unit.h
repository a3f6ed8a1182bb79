// What the texture types ask of the device. metal-cpu includes this too, so it is plain C++.
#pragma once

namespace __metal {

// The enumerators are in the order of Metal's own.
struct SamplerState {
  enum class Address : char { kZero, kEdge, kBorder, kRepeat, kMirror };
  enum class Border : char { kTransparentBlack, kOpaqueBlack, kOpaqueWhite };
  enum class Mip : char { kNone, kNearest, kLinear };
  enum class Compare : char {
    kNever,
    kLess,
    kLessEqual,
    kGreater,
    kGreaterEqual,
    kEqual,
    kNotEqual,
    kAlways
  };

  bool normalized = true;
  bool magnifies_linearly = false;
  bool minifies_linearly = false;
  Mip mip = Mip::kNone;
  Address address[3] = {Address::kEdge, Address::kEdge, Address::kEdge};
  Border border = Border::kTransparentBlack;
  Compare compare = Compare::kNever;
  float min_lod = 0;
  float max_lod = 0x1.fffffep127f;
};

// A double holds a channel of any format exactly.
struct Color {
  double channels[4];
};

struct TexelPosition {
  unsigned xyz[3];
  unsigned layer;  // A cube takes six.
  unsigned level;
  unsigned sample = 0;
};

struct Lookup {
  SamplerState sampler;
  float coordinates[3] = {};
  unsigned layer = 0;  // A cube takes one.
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
  Color (*read)(const TextureUnit&, TexelPosition);
  void (*write)(const TextureUnit&, TexelPosition, Color);
  Color (*sample)(const TextureUnit&, const Lookup&);
};

}  // namespace __metal
