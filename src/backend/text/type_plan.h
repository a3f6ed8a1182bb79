// Finds where C's types differ from the IR's, and records the remedy for each. All other types are
// printed as a person would write them. A writer runs this analysis after its last pass.
#pragma once

#include <cstdint>

#include "base/id.h"
#include "ir/module.h"

namespace refract::text {

using TypeSet = IdMap<ir::TypeId, bool>;

struct TypePlan {
  // A struct whose bytes can be observed, by the host or through a cast, gets explicit padding so
  // that its members lie where the IR says. Other structs keep C's natural layout.
  TypeSet exact;

  // C cannot assign or return an array, and passes one by reference. An array type that is ever
  // used as a value becomes a struct that holds the array.
  //
  //   fn sum(a: array<f32, 4>)    struct rf_array4_float { float at[4]; };  sum(rf_array4_float a)
  TypeSet wrapped;

  // The targets' compilers assume that pointers to different types do not overlap. We turn that
  // off, with may_alias, for each type that a cast or a union could lay over another, and for
  // whatever the pointers in such memory point to.
  TypeSet punned;
  uint32_t punned_alignment = 0;  // The greatest alignment of any punned type.
  TypeSet exposed;                // The types whose memory may be written as another type.

  // In C a three-lane vector takes the room of four lanes, and a store may write all four. So we
  // use a packed type for a member whose fourth lane overlaps the next member, for stores to
  // buffers, and for a buffer that is just one such vector.
  //
  //   struct Ray { origin: vec3f, t: f32 }    struct Ray { packed_float3 origin; float t; }
  bool packs_vectors = false;
  bool has_short_vectors = false;  // Some three-lane vector has no room for a fourth lane.

  // NVIDIA's OpenCL may lose part of a struct or array member that follows a gap, when it copies
  // that member out of a copy of the outer struct. So we fill such a gap with a member, even where
  // C would leave the same gap by itself.
  //
  //   struct { uint a; Pairs b; }    struct { uint a; char rf_padding0[4]; Pairs b; }
  bool fills_gaps = false;
};

TypePlan PlanTypes(const ir::Module& module, bool fills_gaps = false);

bool FollowsFilledGap(const ir::Types& types, const TypePlan& plan, ir::TypeId structure,
                      uint32_t index);
bool IsPackedMember(const ir::Types& types, const TypePlan& plan, ir::TypeId structure,
                    uint32_t index);
// Whether a cast from `from` to `to` turns a pointer to an array into one to its first element.
bool IsArrayDecay(const ir::Types& types, ir::TypeId from, ir::TypeId to);

}  // namespace refract::text
