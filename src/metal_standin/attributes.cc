#include "metal_standin/attributes.h"

#include <algorithm>

namespace refract::metal {
namespace {

using enum Attribute::Role;
using enum Attribute::Argument;

constexpr uint16_t kFunctions = kVertexFunction | kFragmentFunction | kKernelFunction;
constexpr uint16_t kInputs = kVertexInput | kFragmentInput | kKernelInput;
constexpr uint16_t kFragmentInputs = kFragmentInput | kInterpolatedInput;
// One struct often serves as both a vertex function's output and a fragment function's input.
constexpr uint16_t kVaryings = kVertexOutput | kInterpolatedInput;
constexpr uint16_t kData = kInputs | kFetchedInput | kVaryings | kFragmentOutput;

constexpr std::string_view kIndex = "ushort, uint";
constexpr std::string_view kSmallIndex = "uchar, ushort, uint";
constexpr std::string_view kGrid = "ushort, ushort2, ushort3, uint, uint2, uint3";

constexpr Attribute kAttributes[] = {
    {"vertex", kModifier, kVertexFunction},
    {"fragment", kModifier, kFragmentFunction},
    {"kernel", kModifier, kKernelFunction},
    {"visible", kModifier},
    {"stitchable", kModifier},
    {"host_name", kModifier, kFunctions, "", kWord},
    {"patch", kModifier, kVertexFunction, "", kWord},
    {"early_fragment_tests", kModifier, kFragmentFunction},
    {"max_total_threads_per_threadgroup", kModifier, kKernelFunction, "", kNumber},

    {"buffer", kSlot, kInputs, "", kNumber, 31},
    {"texture", kSlot, kInputs, "", kNumber, 128},
    {"sampler", kSlot, kInputs, "", kNumber, 16},
    {"threadgroup", kSlot, kKernelInput | kFragmentInput, "", kNumber, 31},
    {"attribute", kSlot, kFetchedInput, "", kNumber, 31},
    {"color", kSlot, kFragmentInputs | kFragmentOutput, "", kNumber, 8},
    {"stage_in", kBuiltin, kInputs},
    {"id", kModifier, kInputs, "", kNumber},
    {"index", kModifier, kFragmentOutput, "", kNumber},
    {"raster_order_group", kModifier, kInputs | kInterpolatedInput | kFragmentOutput, "", kNumber},
    {"function_constant", kModifier, kData, "", kNumber},
    {"user", kModifier, kVaryings | kFragmentInput, "", kWord},
    {"invariant", kModifier, kVaryings},
    {"shared", kModifier, kVaryings},
    {"post_depth_coverage", kModifier, kFragmentInputs},

    {"flat", kInterpolation, kVaryings | kFragmentInput},
    {"center_perspective", kInterpolation, kVaryings | kFragmentInput},
    {"center_no_perspective", kInterpolation, kVaryings | kFragmentInput},
    {"centroid_perspective", kInterpolation, kVaryings | kFragmentInput},
    {"centroid_no_perspective", kInterpolation, kVaryings | kFragmentInput},
    {"sample_perspective", kInterpolation, kVaryings | kFragmentInput},
    {"sample_no_perspective", kInterpolation, kVaryings | kFragmentInput},

    {"vertex_id", kBuiltin, kVertexInput, kIndex},
    {"instance_id", kBuiltin, kVertexInput, kIndex},
    {"base_vertex", kBuiltin, kVertexInput, kIndex},
    {"base_instance", kBuiltin, kVertexInput, kIndex},
    {"patch_id", kBuiltin, kVertexInput, kIndex},
    {"position_in_patch", kBuiltin, kVertexInput, "float2, float3"},
    {"amplification_count", kBuiltin, kVertexInput | kFragmentInputs, kIndex},
    {"amplification_id", kBuiltin, kVertexInput | kFragmentInputs, kIndex},

    {"position", kBuiltin, kVaryings | kFragmentInput, "float4"},
    {"point_size", kBuiltin, kVaryings, "float"},
    {"clip_distance", kBuiltin, kVaryings, "float, float[]"},
    {"render_target_array_index", kBuiltin, kVaryings | kFragmentInput, kSmallIndex},
    {"viewport_array_index", kBuiltin, kVaryings | kFragmentInput, kSmallIndex},

    {"barycentric_coord", kBuiltin, kFragmentInputs, "float, float2, float3"},
    {"front_facing", kBuiltin, kFragmentInputs, "bool"},
    {"point_coord", kBuiltin, kFragmentInputs, "float2"},
    {"primitive_id", kBuiltin, kFragmentInputs, "uint"},
    {"sample_id", kBuiltin, kFragmentInputs, "uint"},
    {"sample_mask", kBuiltin, kFragmentInputs | kFragmentOutput, "uint"},
    {"depth", kBuiltin, kFragmentOutput, "float", kWord},
    {"stencil", kBuiltin, kFragmentOutput, "uint"},

    {"thread_position_in_grid", kGridBuiltin, kKernelInput, kGrid},
    {"thread_position_in_threadgroup", kGridBuiltin, kKernelInput, kGrid},
    {"threadgroup_position_in_grid", kGridBuiltin, kKernelInput, kGrid},
    {"threadgroups_per_grid", kGridBuiltin, kKernelInput, kGrid},
    {"threads_per_grid", kGridBuiltin, kKernelInput, kGrid},
    {"threads_per_threadgroup", kGridBuiltin, kKernelInput, kGrid},
    {"dispatch_threads_per_threadgroup", kGridBuiltin, kKernelInput, kGrid},
    {"grid_origin", kGridBuiltin, kKernelInput, kGrid},
    {"grid_size", kGridBuiltin, kKernelInput, kGrid},
    {"thread_index_in_threadgroup", kBuiltin, kKernelInput, kIndex},
    {"thread_execution_width", kBuiltin, kKernelInput, kIndex},
    {"simdgroup_index_in_threadgroup", kBuiltin, kKernelInput, kIndex},
    {"simdgroups_per_threadgroup", kBuiltin, kKernelInput, kIndex},
    {"dispatch_simdgroups_per_threadgroup", kBuiltin, kKernelInput, kIndex},
    {"quadgroup_index_in_threadgroup", kBuiltin, kKernelInput, kIndex},
    {"quadgroups_per_threadgroup", kBuiltin, kKernelInput, kIndex},
    {"dispatch_quadgroups_per_threadgroup", kBuiltin, kKernelInput, kIndex},
    {"thread_index_in_simdgroup", kBuiltin, kKernelInput | kFragmentInputs, kIndex},
    {"thread_index_in_quadgroup", kBuiltin, kKernelInput | kFragmentInputs, kIndex},
    {"threads_per_simdgroup", kBuiltin, kKernelInput | kFragmentInputs, kIndex},
};

}  // namespace

const Attribute* FindAttribute(std::string_view name) {
  const auto* found = std::ranges::find(kAttributes, name, &Attribute::name);
  return found != std::end(kAttributes) ? found : nullptr;
}

}  // namespace refract::metal
