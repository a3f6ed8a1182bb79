#include "backend/opencl/spellings.h"

#include "backend/text/common_spellings.h"

namespace refract::opencl {

using enum ir::Op;
using namespace text::spellings;
using text::kLacking;

constexpr std::span<const text::Spelling> kGroups[] = {kOperators, kCommonFunctions,
                                                       kKernelFunctions};

// OpenCL's integer clamp and its smoothstep are left out on purpose, because they are undefined if
// the bounds are reversed.
constexpr ir::OpTable<text::Spelling> kSpellings = Join<kGroups>({
    // Integer arithmetic.
    {kMulHigh, "mul_hi"},

    // Maths.
    {kAbs, "fabs", kLacking},
    {kMin, "fmin", "min"},
    {kMax, "fmax", "max"},
    {kDegrees, "degrees"},
    {kRadians, "radians"},

    // Atomics and barriers.
    {kAtomicAdd, "atomic_add"},
    {kAtomicSub, "atomic_sub"},
    {kAtomicMin, "atomic_min"},
    {kAtomicMax, "atomic_max"},
    {kAtomicAnd, "atomic_and"},
    {kAtomicOr, "atomic_or"},
    {kAtomicXor, "atomic_xor"},
    {kAtomicExchange, "atomic_xchg"},
    {kAtomicCompareExchange, "atomic_cmpxchg"},
    {kBarrier, "barrier"},
    {kSubgroupBarrier, "sub_group_barrier"},
    {kFence, "mem_fence"},

    // Built-in inputs.
    {kGlobalId, "get_global_id"},
    {kOffsetGlobalId, "get_global_id"},
    {kGlobalOffset, "get_global_offset"},
    {kWorkDimensions, "get_work_dim"},
    {kLocalId, "get_local_id"},
    {kWorkgroupId, "get_group_id"},
    {kWorkgroupCount, "get_num_groups"},
    {kWorkgroupSize, "get_local_size"},
    {kSubgroupSize, "get_max_sub_group_size"},
    {kSubgroupLane, "get_sub_group_local_id"},
    {kSubgroupId, "get_sub_group_id"},
    {kSubgroupCount, "get_num_sub_groups"},

    // Subgroups and quads.
    {kSubgroupElect, "sub_group_elect"},
    {kSubgroupAll, "sub_group_non_uniform_all"},
    {kSubgroupAny, "sub_group_non_uniform_any"},
    {kSubgroupBallot, "sub_group_ballot"},
    {kSubgroupBroadcast, "sub_group_non_uniform_broadcast"},
    {kSubgroupBroadcastFirst, "sub_group_broadcast_first"},
    {kSubgroupShuffle, "sub_group_shuffle"},
    {kSubgroupShuffleXor, "sub_group_shuffle_xor"},
    {kSubgroupShuffleUp, "sub_group_shuffle_up"},
    {kSubgroupShuffleDown, "sub_group_shuffle_down"},
    {kSubgroupAdd, "sub_group_non_uniform_reduce_add"},
    {kSubgroupMul, "sub_group_non_uniform_reduce_mul"},
    {kSubgroupMin, "sub_group_non_uniform_reduce_min"},
    {kSubgroupMax, "sub_group_non_uniform_reduce_max"},
    {kSubgroupAnd, "sub_group_non_uniform_reduce_and"},
    {kSubgroupOr, "sub_group_non_uniform_reduce_or"},
    {kSubgroupXor, "sub_group_non_uniform_reduce_xor"},
    {kSubgroupInclusiveAdd, "sub_group_non_uniform_scan_inclusive_add"},
    {kSubgroupInclusiveMul, "sub_group_non_uniform_scan_inclusive_mul"},
    {kSubgroupExclusiveAdd, "sub_group_non_uniform_scan_exclusive_add"},
    {kSubgroupExclusiveMul, "sub_group_non_uniform_scan_exclusive_mul"},
});

}  // namespace refract::opencl
