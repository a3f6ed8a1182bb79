// Where C's types differ from the IR's, and what is done about it. Each step finds the types that
// need one remedy, and leaves all others as a person would write them.
#pragma once

#include <cstdint>

#include "base/id.h"
#include "ir/module.h"

namespace refract::c_family {

struct TypePlan {
  IdMap<ir::TypeId, bool> exact;    // Structs whose members must lie where the IR says.
  IdMap<ir::TypeId, bool> wrapped;  // Arrays that are printed inside a struct.
  IdMap<ir::TypeId, bool> punned;   // Types to which pointers are may_alias.
  uint32_t punned_alignment = 0;    // The greatest that any of those asks for.
  bool fills_gaps = false;
  bool packs_vectors = false;
  bool has_short_vectors = false;  // Some three-lane vector has no room for a fourth lane.
};

// A struct whose bytes can be seen, by the host or through a cast, gets explicit padding. The
// others keep C's natural layout.
void FixLayouts(const ir::Module& module, TypePlan& plan);

// NVIDIA's OpenCL may lose part of a struct or an array that follows a gap, when it is copied out
// of a copy of the struct round it. So such a gap is a member too, even where C would leave it.
//
//   struct { uint a; Pairs b; }    struct { uint a; char rf_padding0[4]; Pairs b; }
void FillGaps(const ir::Module& module, TypePlan& plan);
bool FollowsFilledGap(const ir::Types& types, const TypePlan& plan, ir::TypeId structure,
                      uint32_t index);

// A three-lane vector takes four lanes in C, and a store may write them all. So a member whose
// fourth lane belongs to its neighbor has a packed type, and so do stores to buffers, and a buffer
// that is one vector.
//
//   struct Ray { origin: vec3f, length: f32 }    struct Ray { packed_float3 origin; float length; }
//
// Requires: layouts are fixed.
void PackVectors(const ir::Module& module, TypePlan& plan);
bool IsPackedMember(const ir::Types& types, const TypePlan& plan, ir::TypeId structure,
                    uint32_t index);

// C cannot assign or return an array, and passes one by reference. An array type that is ever used
// as a value becomes a struct that holds the array.
//
//   fn sum(a: array<f32, 4>)    struct rf_array4_float { float at[4]; };  sum(rf_array4_float a)
void WrapArrays(const ir::Module& module, TypePlan& plan);

// The targets assume that pointers to different types do not overlap. That is waived for each type
// that a cast or a union could put on top of another, or that a pointer in such memory points to.
void AllowPunning(const ir::Module& module, TypePlan& plan);
// Waives it for one more type.
void AllowPunningOf(const ir::Types& types, ir::TypeId type, TypePlan& plan);

// Whether `to` points where `from` does, only to the first element of an array.
bool IsArrayDecay(const ir::Types& types, ir::TypeId from, ir::TypeId to);

}  // namespace refract::c_family
