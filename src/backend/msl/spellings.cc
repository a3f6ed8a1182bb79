#include "backend/msl/spellings.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "backend/text/common_spellings.h"
#include "base/concat.h"

namespace refract::msl {

using enum ir::Op;
using namespace text::spellings;
using text::kLacking;

constexpr std::span<const text::Spelling> kGroups[] = {
    kOperators, kMatrixOperators, kCommonFunctions, kGraphicsFunctions, kKernelFunctions};

// Some of Metal's functions are left out on purpose. Its integer clamp and its smoothstep are
// undefined if the bounds are reversed, and its 2x16 unpacking functions are wrong on some GPUs.
constexpr ir::OpTable<text::Spelling> kSpellings = Join<kGroups>({
    // Integer arithmetic.
    {kMulHigh, "mulhi"},

    // Bits.
    {kCountTrailingZeros, "ctz"},
    {kReverseBits, "reverse_bits"},

    // Maths.
    {kAbs, "abs", kLacking},
    {kMin, "min"},
    {kMax, "max"},
    {kSaturate, "saturate"},
    {kFract, "fract"},
    {kMix, "mix"},

    // Vectors.
    {kFaceForward, "faceforward"},

    // Packing.
    {kPack4x8Snorm, "pack_float_to_snorm4x8"},
    {kPack4x8Unorm, "pack_float_to_unorm4x8"},
    {kPack2x16Snorm, "pack_float_to_snorm2x16"},
    {kPack2x16Unorm, "pack_float_to_unorm2x16"},
    {kUnpack4x8Snorm, "unpack_snorm4x8_to_float"},
    {kUnpack4x8Unorm, "unpack_unorm4x8_to_float"},

    // Atomics and barriers.
    {kAtomicLoad, "atomic_load_explicit"},
    {kAtomicStore, "atomic_store_explicit"},
    {kAtomicAdd, "atomic_fetch_add_explicit"},
    {kAtomicSub, "atomic_fetch_sub_explicit"},
    {kAtomicMin, "atomic_fetch_min_explicit"},
    {kAtomicMax, "atomic_fetch_max_explicit"},
    {kAtomicAnd, "atomic_fetch_and_explicit"},
    {kAtomicOr, "atomic_fetch_or_explicit"},
    {kAtomicXor, "atomic_fetch_xor_explicit"},
    {kAtomicExchange, "atomic_exchange_explicit"},
    {kBarrier, "threadgroup_barrier"},
    {kSubgroupBarrier, "simdgroup_barrier"},

    // Built-in inputs. Each is spelled as the attribute of an entry point's parameter.
    {kGlobalId, "thread_position_in_grid"},
    {kLocalId, "thread_position_in_threadgroup"},
    {kLocalIndex, "thread_index_in_threadgroup"},
    {kWorkgroupId, "threadgroup_position_in_grid"},
    {kWorkgroupCount, "threadgroups_per_grid"},
    {kWorkgroupSize, "threads_per_threadgroup"},
    {kSubgroupSize, "threads_per_simdgroup"},
    {kSubgroupLane, "thread_index_in_simdgroup"},
    {kSubgroupId, "simdgroup_index_in_threadgroup"},
    {kSubgroupCount, "simdgroups_per_threadgroup"},
    {kVertexIndex, "vertex_id"},
    {kInstanceIndex, "instance_id"},
    {kBaseVertex, "base_vertex"},
    {kBaseInstance, "base_instance"},
    {kFragmentPosition, "position"},
    {kFrontFacing, "front_facing"},
    {kSampleIndex, "sample_id"},
    {kSampleMask, "sample_mask"},
    {kPrimitiveIndex, "primitive_id"},
    {kPointCoordinates, "point_coord"},
    {kBarycentrics, "barycentric_coord"},
    {kViewIndex, "amplification_id"},

    // Subgroups and quads.
    {kSubgroupElect, "simd_is_first"},
    {kSubgroupAll, "simd_all"},
    {kSubgroupAny, "simd_any"},
    {kSubgroupBroadcast, "simd_broadcast"},
    {kSubgroupBroadcastFirst, "simd_broadcast_first"},
    {kSubgroupShuffle, "simd_shuffle"},
    {kSubgroupShuffleXor, "simd_shuffle_xor"},
    {kSubgroupShuffleUp, "simd_shuffle_up"},
    {kSubgroupShuffleDown, "simd_shuffle_down"},
    {kSubgroupAdd, "simd_sum"},
    {kSubgroupMul, "simd_product"},
    {kSubgroupMin, "simd_min"},
    {kSubgroupMax, "simd_max"},
    {kSubgroupAnd, "simd_and"},
    {kSubgroupOr, "simd_or"},
    {kSubgroupXor, "simd_xor"},
    {kSubgroupInclusiveAdd, "simd_prefix_inclusive_sum"},
    {kSubgroupInclusiveMul, "simd_prefix_inclusive_product"},
    {kSubgroupExclusiveAdd, "simd_prefix_exclusive_sum"},
    {kSubgroupExclusiveMul, "simd_prefix_exclusive_product"},
    {kQuadBroadcast, "quad_broadcast"},

    // Derivatives. Metal does not let a shader choose between coarse and fine.
    {kDpdx, "dfdx"},
    {kDpdxCoarse, "dfdx"},
    {kDpdxFine, "dfdx"},
    {kDpdy, "dfdy"},
    {kDpdyCoarse, "dfdy"},
    {kDpdyFine, "dfdy"},
    {kFwidth, "fwidth"},
    {kFwidthCoarse, "fwidth"},
    {kFwidthFine, "fwidth"},
});

std::string BuiltinName(const ir::Module& module, const ir::Function& function) {
  using Kind = ir::BuiltinKind;
  // Sections 6.3 to 6.6 and 8.4 of Metal's specification give these the same exact results as
  // OpenCL's. It is silent on the special cases of the other maths functions, such as fmod and pow.
  static constexpr std::pair<Kind, std::string_view> kNames[] = {
      {Kind::kAbsDiff, "absdiff"}, {Kind::kAddSat, "addsat"}, {Kind::kCopysign, "copysign"},
      {Kind::kFma, "fma"},         {Kind::kHadd, "hadd"},     {Kind::kMadHi, "madhi"},
      {Kind::kMadSat, "madsat"},   {Kind::kRhadd, "rhadd"},   {Kind::kRotate, "rotate"},
      {Kind::kRound, "round"},     {Kind::kSign, "sign"},     {Kind::kStep, "step"},
      {Kind::kSubSat, "subsat"}};
  const auto* row =
      std::ranges::find(kNames, function.builtin.kind, &std::pair<Kind, std::string_view>::first);
  if (row == std::end(kNames)) return {};
  // Metal has no overload that mixes scalars with vectors, and none for the arrays into which
  // SplitWideVectors has turned vectors of 8 and 16 lanes.
  const ir::TypeId type = function[function.parameters[0]].type;
  const bool is_uniform = function[function.parameters.back()].type == type;
  return is_uniform && !module.types[type].is_array() ? std::string(row->second) : "";
}

std::string PreciseBuiltinName(const ir::Module& module, const ir::Function& function) {
  const ir::Type type = module.types[function.result_type];
  if (function.builtin.kind != ir::BuiltinKind::kCommonMath || !type.of_floats() || type.bits != 32)
    return BuiltinName(module, function);
  std::string_view name = module.names[function.builtin.opencl_name];
  name.remove_prefix(name.find('_') + 1);  // Turns half_sin into sin.
  return Concat("precise::", name);
}

}  // namespace refract::msl
