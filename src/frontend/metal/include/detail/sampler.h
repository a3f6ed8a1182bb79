// Samplers and sampling options (MSL specification, sections 2.10 and 6.13).
#pragma once

namespace metal {

enum class coord { normalized, pixel };
enum class address { clamp_to_zero, clamp_to_edge, clamp_to_border, repeat, mirrored_repeat };
enum class s_address { clamp_to_zero, clamp_to_edge, clamp_to_border, repeat, mirrored_repeat };
enum class t_address { clamp_to_zero, clamp_to_edge, clamp_to_border, repeat, mirrored_repeat };
enum class r_address { clamp_to_zero, clamp_to_edge, clamp_to_border, repeat, mirrored_repeat };
enum class border_color { transparent_black, opaque_black, opaque_white };
enum class filter { nearest, linear };
enum class mag_filter { nearest, linear };
enum class min_filter { nearest, linear };
enum class mip_filter { none, nearest, linear };
enum class compare_func {
  never,
  less,
  less_equal,
  greater,
  greater_equal,
  equal,
  not_equal,
  always
};
enum class component { x, y, z, w };

struct lod_clamp {
  constexpr lod_clamp(float, float) {}
};
struct max_anisotropy {
  constexpr explicit max_anisotropy(int) {}
};

struct sampler {
  template <class Option, class... Known>
  static constexpr bool __kIsOneOf = (__is_same(Option, Known) || ...);

  template <
      class... Options,
      class = __metal::Require<(
          __kIsOneOf<Options, coord, address, s_address, t_address, r_address, border_color, filter,
                     mag_filter, min_filter, mip_filter, compare_func, lod_clamp, max_anisotropy> &&
          ...)>>
  constexpr sampler(Options...) {}

  ulong __handle = 0;
};

struct bias {
  explicit bias(float value);
};
struct level {
  explicit level(float lod);
};
struct min_lod_clamp {
  explicit min_lod_clamp(float lod);
};
struct gradient2d {
  gradient2d(float2 dpdx, float2 dpdy);
};
struct gradient3d {
  gradient3d(float3 dpdx, float3 dpdy);
};
struct gradientcube {
  gradientcube(float3 dpdx, float3 dpdy);
};

}  // namespace metal
