// Turns the arguments of the texture functions into calls to a TextureUnit.
#pragma once

#include <detail/sampler.h>
#include <detail/threads.h>

namespace __metal::textures {

// Only metal-cpu defines these. They trap if a thread reads and writes a texture with no fence in
// between.
void NoteRead(const TextureUnit* unit);
void NoteWrite(const TextureUnit* unit);
void NoteFence(const TextureUnit* unit);

// Each group of member functions is an empty base class of the texture. So its address is also that
// of the texture's only data member, the pointer to the TextureUnit.
inline const TextureUnit& UnitOf(const void* group) {
  return **static_cast<const TextureUnit* const*>(group);
}

inline uint Extent(const void* group, int axis, uint lod = 0) {
  if (lod >= UnitOf(group).levels) Undefined("the size of a level that the texture does not have");
  const uint extent = UnitOf(group).size[axis] >> lod;
  return extent == 0 ? 1 : extent;
}

template <class To, class From>
void CopyLanes(To* to, From from) {
  for (int i = 0; i < kLanes<From>; ++i) to[i] = Lane(from, i);
}

template <class Texel>
Texel ToTexel(Color color) {
  int next = 0;
  return Map<Texel>([&] { return color.channels[next++]; });
}

template <class Coord>
TexelPosition PositionOf(Coord coord, uint lod, uint face_or_layer = 0, uint cube = 0) {
  TexelPosition position = {{}, face_or_layer + 6 * cube, lod};
  CopyLanes(position.xyz, coord);
  return position;
}

template <class Texel>
Texel Read(const void* group, TexelPosition position) {
  NoteRead(&UnitOf(group));
  return ToTexel<Texel>(UnitOf(group).read(UnitOf(group), position));
}

template <class Texel>
Texel ReadSample(const void* group, TexelPosition position, uint sample) {
  position.sample = sample;
  return Read<Texel>(group, position);
}

template <class Texel>
void Write(const void* group, Texel texel, TexelPosition position) {
  Color color = {};
  CopyLanes(color.channels, texel);
  NoteWrite(&UnitOf(group));
  UnitOf(group).write(UnitOf(group), position, color);
}

// Cube textures take no offset.
struct NoOffset {};

// The type of each argument after the coordinates says what it is.
inline void Set(Lookup& lookup, uint layer) { lookup.layer = layer; }
inline void Set(Lookup& lookup, float reference) {
  lookup.compares = true, lookup.reference = reference;
}
inline void Set(Lookup& lookup, metal::bias bias) { lookup.lod = bias.__lod; }
inline void Set(Lookup& lookup, metal::level level) {
  lookup.has_level = true, lookup.lod = level.__lod;
}
inline void Set(Lookup& lookup, metal::min_lod_clamp clamp) {
  lookup.sampler.min_lod = SamplerState::ToSteps(clamp.__lod);
}
inline void Set(Lookup& lookup, metal::component channel) {
  lookup.gathered_channel = int(channel);
}
inline void Set(Lookup&, NoOffset) {}
template <int N>
void Set(Lookup& lookup, Vector<int, N> offset) {
  CopyLanes(lookup.offset, offset);
}
template <class Gradient, class = decltype(Gradient::__gradients)>
void Set(Lookup& lookup, Gradient gradient) {
  lookup.has_gradients = true;
  for (int i = 0; i < 2; ++i) CopyLanes(lookup.gradients[i], gradient.__gradients[i]);
}

// Only a fragment function has derivatives; the other stages start from level 0. Derivatives are
// slow on the CPU, so we also skip them where the level of detail could not change the result.
inline bool NeedsDerivatives(const TextureUnit& unit, const Lookup& lookup) {
  if (lookup.has_level || lookup.has_gradients || lookup.gathered_channel >= 0) return false;
  return IsInFragmentFunction() &&
         (unit.levels > 1 || lookup.sampler.minifies_linearly != lookup.sampler.magnifies_linearly);
}

template <class Texel, class Coord, class... Options>
Texel Sample(const void* group, metal::sampler sampler, Coord coord, Options... options) {
  Lookup lookup = {sampler.__state};
  CopyLanes(lookup.coordinates, coord);
  (Set(lookup, options), ...);
  if (NeedsDerivatives(UnitOf(group), lookup)) {
    const Derivatives<Coord> derivatives(coord);
    lookup.has_gradients = true;
    CopyLanes(lookup.gradients[0], derivatives.x);
    CopyLanes(lookup.gradients[1], derivatives.y);
  }
  return ToTexel<Texel>(UnitOf(group).sample(UnitOf(group), lookup));
}

}  // namespace __metal::textures
