// Samplers and sampling options (MSL specification, sections 2.10 and 6.13).
#pragma once

#include <detail/texture_unit.h>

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
  constexpr lod_clamp(float low, float high) : __low(low), __high(high) {}
  float __low, __high;
};
struct max_anisotropy {
  constexpr explicit max_anisotropy(int) {}
};

struct sampler {
  using __State = __metal::SamplerState;

  constexpr void __set(coord c) { __state.normalized = c == coord::normalized; }
  constexpr void __set(address a) { __set(s_address(a)), __set(t_address(a)), __set(r_address(a)); }
  constexpr void __set(s_address a) { __state.address[0] = __State::Address(a); }
  constexpr void __set(t_address a) { __state.address[1] = __State::Address(a); }
  constexpr void __set(r_address a) { __state.address[2] = __State::Address(a); }
  constexpr void __set(border_color c) { __state.border = __State::Border(c); }
  constexpr void __set(filter f) { __set(mag_filter(f)), __set(min_filter(f)); }
  constexpr void __set(mag_filter f) { __state.magnifies_linearly = f == mag_filter::linear; }
  constexpr void __set(min_filter f) { __state.minifies_linearly = f == min_filter::linear; }
  constexpr void __set(mip_filter f) { __state.mip = __State::Mip(f); }
  constexpr void __set(compare_func f) { __state.compare = __State::Compare(f); }
  constexpr void __set(lod_clamp c) {
    __state.min_lod = __State::ToSteps(c.__low);
    __state.max_lod = __State::ToSteps(c.__high);
  }
  constexpr void __set(max_anisotropy) {}

  template <class... Options, class Self = sampler,
            class = decltype((__metal::Object<Self>().__set(__metal::Object<Options>()), ...))>
  constexpr sampler(Options... options) {
    (__set(options), ...);
  }

  __State __state;
};

#define __METAL_LOD_OPTION(name)             \
  struct name {                              \
    explicit name(float lod) : __lod(lod) {} \
    float __lod;                             \
  };
__METAL_LOD_OPTION(bias)
__METAL_LOD_OPTION(level)
__METAL_LOD_OPTION(min_lod_clamp)
#undef __METAL_LOD_OPTION

#define __METAL_GRADIENT(name, Vector)                          \
  struct name {                                                 \
    name(Vector dpdx, Vector dpdy) : __gradients{dpdx, dpdy} {} \
    Vector __gradients[2];                                      \
  };
__METAL_GRADIENT(gradient2d, float2)
__METAL_GRADIENT(gradient3d, float3)
__METAL_GRADIENT(gradientcube, float3)
#undef __METAL_GRADIENT

}  // namespace metal
