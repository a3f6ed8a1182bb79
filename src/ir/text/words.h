// The text form's words for enumerators, each list in the order of its enum.
#pragma once

#include <array>
#include <string_view>

#include "base/ascii.h"

namespace refract::ir::words {

template <typename... Words>
constexpr std::array<std::string_view, sizeof...(Words)> List(Words... words) {
  return {words...};
}

// These two are indexed by TypeId.
inline constexpr auto kScalars =
    List("void", "bool", "i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64", "f16", "f32", "f64");
inline constexpr auto kSuffixes =
    List("", "", "i8", "u8", "i16", "u16", "i", "u", "i64", "u64", "h", "f", "f64");

// Indexed by the flag's bit number.
inline constexpr auto kFlags =
    List("checked", "precise", "volatile", "unaligned", "keep_padding", "workgroup_memory",
         "storage_memory", "texture_memory", "unroll", "dont_unroll", "clamp_to_edge",
         "workgroup_scope", "device_scope", "sequential", "round_trip");

inline constexpr auto kSpaces =
    List("function", "private", "workgroup", "storage", "uniform", "constant", "immediate",
         "handle", "input", "output", "generic", "device");
inline constexpr auto kAccesses = List("read_write", "read", "write");
inline constexpr auto kTextureClasses =
    List("sampled", "depth", "storage", "external", "attachment");
inline constexpr auto kDimensions = List("1d", "2d", "3d", "cube", "buffer");
inline constexpr auto kSubgroupMatrices =
    List("subgroup_matrix_left", "subgroup_matrix_right", "subgroup_matrix_result");
inline constexpr auto kStages = List("compute", "vertex", "fragment");
inline constexpr auto kRoles = List("location", "position", "clip_distances", "depth", "depth_less",
                                    "depth_greater", "sample_mask", "point_size");
inline constexpr auto kHiddenRoles =
    List("buffer_size", "buffer_identity", "global_offset", "work_dimensions", "workgroup_size",
         "workgroup_memory", "printf_buffer", "program_data", "constant_data", "image_format",
         "first_workgroup", "workgroup_count", "image_alias", "program_setup", "loop_report",
         "first_vertex", "first_instance", "texture_levels", "texture_samples", "launch_part");
inline constexpr auto kSlots =
    List("none", "descriptor", "push_constant", "specialization", "block", "buffer", "texture",
         "sampler", "threadgroup", "kernel_argument", "constant_buffer", "shader_resource",
         "unordered_access", "sampler_state", "uniform_block", "storage_block", "texture_unit",
         "image_unit");
inline constexpr auto kInterpolations = List("perspective", "linear", "flat");
inline constexpr auto kSamplings = List("center", "centroid", "sample");

constexpr std::string_view Word(const auto& list, auto enumerator) {
  return list[static_cast<size_t>(enumerator)];
}

// Whether the character may be in a name after %, @ or $. A dot may not, because it starts the
// number that tells equal names apart, as in %x.1.
constexpr bool IsNameCharacter(char c) {
  return IsWordCharacter(c) || static_cast<unsigned char>(c) >= 0x80;
}

}  // namespace refract::ir::words
