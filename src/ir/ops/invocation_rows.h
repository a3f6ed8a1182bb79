// The op table's rows for ops that involve other invocations or the device.
#pragma once

#include <string_view>

#include "ir/ops/row_terms.h"

namespace refract::ir::rows {

inline constexpr Domain kAtomicIntegers = kWords | DomainOf(kI64) | DomainOf(kU64);
inline constexpr Signature kAtomicUpdate =
    Generic(kAtomicIntegers, Shape::kScalar, {kAtomicT, kT}, kT);
inline constexpr Signature kDerivative = Elementwise(DomainOf(kF32), 1);

// An atomic load counts as a write, since two of them may not be merged or dropped.
inline constexpr auto kAtomicRows = Rows<Category::kAtomic, Effects::kWrites>({
    {.op = kAtomicLoad,
     .name = "atomic_load",
     .signature = Generic(kAtomicIntegers, Shape::kScalar, {kAtomicT}, kT),
     .wgsl = "atomicLoad"},
    {.op = kAtomicStore,
     .name = "atomic_store",
     .signature = Generic(kAtomicIntegers, Shape::kScalar, {kAtomicT, kT}, kVoid),
     .wgsl = "atomicStore"},
    {.op = kAtomicAdd, .name = "atomic_add", .signature = kAtomicUpdate, .wgsl = "atomicAdd"},
    {.op = kAtomicSub, .name = "atomic_sub", .signature = kAtomicUpdate, .wgsl = "atomicSub"},
    {.op = kAtomicMin, .name = "atomic_min", .signature = kAtomicUpdate, .wgsl = "atomicMin"},
    {.op = kAtomicMax, .name = "atomic_max", .signature = kAtomicUpdate, .wgsl = "atomicMax"},
    {.op = kAtomicAnd, .name = "atomic_and", .signature = kAtomicUpdate, .wgsl = "atomicAnd"},
    {.op = kAtomicOr, .name = "atomic_or", .signature = kAtomicUpdate, .wgsl = "atomicOr"},
    {.op = kAtomicXor, .name = "atomic_xor", .signature = kAtomicUpdate, .wgsl = "atomicXor"},
    {.op = kAtomicExchange,
     .name = "atomic_exchange",
     .signature = kAtomicUpdate,
     .wgsl = "atomicExchange"},
    {.op = kAtomicCompareExchange,
     .name = "atomic_compare_exchange",
     .signature = Generic(kAtomicIntegers, Shape::kScalar, {kAtomicT, kT, kT}, kT)},
});

inline constexpr auto kBarrierRows = Rows<Category::kBarrier, Effects::kWrites>({
    {.op = kBarrier, .name = "barrier", .signature = Fixed({}, kVoid)},
    {.op = kSubgroupBarrier, .name = "subgroup_barrier", .signature = Fixed({}, kVoid)},
    {.op = kFence, .name = "fence", .signature = Fixed({}, kVoid)},
});

// The row of a built-in input. `wgsl` is its name in a @builtin attribute, if it has one.
constexpr OpInfo Input(Op op, std::string_view name, Pattern type, std::string_view wgsl = {}) {
  return {.op = op, .name = name, .signature = Fixed({}, type), .wgsl = wgsl};
}

inline constexpr auto kInvocationRows = Rows<Category::kInvocation>({
    Input(kGlobalId, "global_id", kVec3U32, "global_invocation_id"),
    Input(kOffsetGlobalId, "offset_global_id", kVec3U32),
    Input(kGlobalOffset, "global_offset", kVec3U32),
    Input(kWorkDimensions, "work_dimensions", kU32),
    Input(kLocalId, "local_id", kVec3U32, "local_invocation_id"),
    Input(kLocalIndex, "local_index", kU32, "local_invocation_index"),
    Input(kWorkgroupId, "workgroup_id", kVec3U32, "workgroup_id"),
    Input(kWorkgroupCount, "workgroup_count", kVec3U32, "num_workgroups"),
    Input(kWorkgroupSize, "workgroup_size", kVec3U32),
    Input(kSubgroupSize, "subgroup_size", kU32, "subgroup_size"),
    Input(kSubgroupLane, "subgroup_lane", kU32, "subgroup_invocation_id"),
    Input(kSubgroupId, "subgroup_id", kU32, "subgroup_id"),
    Input(kSubgroupCount, "subgroup_count", kU32, "num_subgroups"),
    Input(kVertexIndex, "vertex_index", kU32, "vertex_index"),
    Input(kInstanceIndex, "instance_index", kU32, "instance_index"),
    Input(kBaseVertex, "base_vertex", kU32),
    Input(kBaseInstance, "base_instance", kU32),
    Input(kFragmentPosition, "fragment_position", kVec4F32, "position"),
    Input(kFrontFacing, "front_facing", kBool, "front_facing"),
    Input(kSampleIndex, "sample_index", kU32, "sample_index"),
    Input(kSampleMask, "sample_mask", kU32, "sample_mask"),
    Input(kPrimitiveIndex, "primitive_index", kU32, "primitive_index"),
    Input(kPointCoordinates, "point_coordinates", kVec2F32),
});

inline constexpr auto kSubgroupRows = Rows<Category::kSubgroup, Effects::kConvergent>({
    {.op = kSubgroupElect,
     .name = "subgroup_elect",
     .signature = Fixed({}, kBool),
     .wgsl = "subgroupElect"},
    {.op = kSubgroupAll,
     .name = "subgroup_all",
     .signature = Fixed({kBool}, kBool),
     .wgsl = "subgroupAll"},
    {.op = kSubgroupAny,
     .name = "subgroup_any",
     .signature = Fixed({kBool}, kBool),
     .wgsl = "subgroupAny"},
    {.op = kSubgroupBallot,
     .name = "subgroup_ballot",
     .signature = Fixed({kBool}, kVec4U32),
     .wgsl = "subgroupBallot"},
    {.op = kSubgroupBroadcast,
     .name = "subgroup_broadcast",
     .signature = kFromLane,
     .wgsl = "subgroupBroadcast"},
    {.op = kSubgroupBroadcastFirst,
     .name = "subgroup_broadcast_first",
     .signature = kUnary,
     .wgsl = "subgroupBroadcastFirst"},
    {.op = kSubgroupShuffle,
     .name = "subgroup_shuffle",
     .signature = kFromLane,
     .wgsl = "subgroupShuffle"},
    {.op = kSubgroupShuffleXor,
     .name = "subgroup_shuffle_xor",
     .signature = kFromLane,
     .wgsl = "subgroupShuffleXor"},
    {.op = kSubgroupShuffleUp,
     .name = "subgroup_shuffle_up",
     .signature = kFromLane,
     .wgsl = "subgroupShuffleUp"},
    {.op = kSubgroupShuffleDown,
     .name = "subgroup_shuffle_down",
     .signature = kFromLane,
     .wgsl = "subgroupShuffleDown"},
    {.op = kSubgroupAdd, .name = "subgroup_add", .signature = kUnary, .wgsl = "subgroupAdd"},
    {.op = kSubgroupMul, .name = "subgroup_mul", .signature = kUnary, .wgsl = "subgroupMul"},
    {.op = kSubgroupMin, .name = "subgroup_min", .signature = kUnary, .wgsl = "subgroupMin"},
    {.op = kSubgroupMax, .name = "subgroup_max", .signature = kUnary, .wgsl = "subgroupMax"},
    {.op = kSubgroupAnd,
     .name = "subgroup_and",
     .signature = Elementwise(kIntegers, 1),
     .wgsl = "subgroupAnd"},
    {.op = kSubgroupOr,
     .name = "subgroup_or",
     .signature = Elementwise(kIntegers, 1),
     .wgsl = "subgroupOr"},
    {.op = kSubgroupXor,
     .name = "subgroup_xor",
     .signature = Elementwise(kIntegers, 1),
     .wgsl = "subgroupXor"},
    {.op = kSubgroupInclusiveAdd,
     .name = "subgroup_inclusive_add",
     .signature = kUnary,
     .wgsl = "subgroupInclusiveAdd"},
    {.op = kSubgroupInclusiveMul,
     .name = "subgroup_inclusive_mul",
     .signature = kUnary,
     .wgsl = "subgroupInclusiveMul"},
    {.op = kSubgroupExclusiveAdd,
     .name = "subgroup_exclusive_add",
     .signature = kUnary,
     .wgsl = "subgroupExclusiveAdd"},
    {.op = kSubgroupExclusiveMul,
     .name = "subgroup_exclusive_mul",
     .signature = kUnary,
     .wgsl = "subgroupExclusiveMul"},
    {.op = kQuadBroadcast,
     .name = "quad_broadcast",
     .signature = kFromLane,
     .wgsl = "quadBroadcast"},
    {.op = kQuadSwapX, .name = "quad_swap_x", .signature = kUnary, .wgsl = "quadSwapX"},
    {.op = kQuadSwapY, .name = "quad_swap_y", .signature = kUnary, .wgsl = "quadSwapY"},
    {.op = kQuadSwapDiagonal,
     .name = "quad_swap_diagonal",
     .signature = kUnary,
     .wgsl = "quadSwapDiagonal"},
});

inline constexpr auto kSubgroupMatrixRows = Rows<Category::kSubgroupMatrix, Effects::kConvergent>({
    {.op = kSubgroupMatrixFill, .name = "subgroup_matrix_fill"},
    {.op = kSubgroupMatrixLoad, .name = "subgroup_matrix_load", .wgsl = "subgroupMatrixLoad"},
    {.op = kSubgroupMatrixStore,
     .name = "subgroup_matrix_store",
     .effects = Effects::kWrites,
     .wgsl = "subgroupMatrixStore"},
    {.op = kSubgroupMatrixMultiply,
     .name = "subgroup_matrix_multiply",
     .wgsl = "subgroupMatrixMultiply"},
    {.op = kSubgroupMatrixMultiplyAdd,
     .name = "subgroup_matrix_multiply_add",
     .wgsl = "subgroupMatrixMultiplyAccumulate"},
    {.op = kSubgroupMatrixScalarAdd,
     .name = "subgroup_matrix_scalar_add",
     .wgsl = "subgroupMatrixScalarAdd"},
    {.op = kSubgroupMatrixScalarSub,
     .name = "subgroup_matrix_scalar_sub",
     .wgsl = "subgroupMatrixScalarSubtract"},
    {.op = kSubgroupMatrixScalarMul,
     .name = "subgroup_matrix_scalar_mul",
     .wgsl = "subgroupMatrixScalarMultiply"},
});

inline constexpr auto kDerivativeRows = Rows<Category::kDerivative, Effects::kConvergent>({
    {.op = kDpdx, .name = "dpdx", .signature = kDerivative, .wgsl = "dpdx"},
    {.op = kDpdxCoarse, .name = "dpdx_coarse", .signature = kDerivative, .wgsl = "dpdxCoarse"},
    {.op = kDpdxFine, .name = "dpdx_fine", .signature = kDerivative, .wgsl = "dpdxFine"},
    {.op = kDpdy, .name = "dpdy", .signature = kDerivative, .wgsl = "dpdy"},
    {.op = kDpdyCoarse, .name = "dpdy_coarse", .signature = kDerivative, .wgsl = "dpdyCoarse"},
    {.op = kDpdyFine, .name = "dpdy_fine", .signature = kDerivative, .wgsl = "dpdyFine"},
    {.op = kFwidth, .name = "fwidth", .signature = kDerivative, .wgsl = "fwidth"},
    {.op = kFwidthCoarse,
     .name = "fwidth_coarse",
     .signature = kDerivative,
     .wgsl = "fwidthCoarse"},
    {.op = kFwidthFine, .name = "fwidth_fine", .signature = kDerivative, .wgsl = "fwidthFine"},
});

inline constexpr auto kTextureRows = Rows<Category::kTexture>({
    {.op = kTextureSample, .name = "texture_sample", .effects = Effects::kConvergent},
    {.op = kTextureGather, .name = "texture_gather", .effects = Effects::kReads},
    {.op = kTextureLoad, .name = "texture_load", .effects = Effects::kReads},
    {.op = kTextureStore, .name = "texture_store", .effects = Effects::kWrites},
    {.op = kTextureSize, .name = "texture_size"},
    {.op = kTextureFormat, .name = "texture_format"},
    {.op = kTextureLayers, .name = "texture_layers"},
    {.op = kTextureLevels, .name = "texture_levels"},
    {.op = kTextureSamples, .name = "texture_samples"},
});

}  // namespace refract::ir::rows
