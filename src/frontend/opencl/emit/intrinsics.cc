#include "frontend/opencl/emit/intrinsics.h"

#include <array>

#include "frontend/opencl/emit/named_op.h"
#include "frontend/opencl/emit/operators.h"
#include "frontend/opencl/emit/synchronization.h"
#include "frontend/opencl/workgroup_size.h"
#include "ir/ballots.h"
#include "ir/op_table.h"
#include "ir/ops/formula.h"

namespace refract::opencl {
namespace {

constexpr auto kIds = std::to_array<NamedOp>({
    {"get_global_id", Op::kOffsetGlobalId},
    {"get_global_offset", Op::kGlobalOffset},
    {"get_local_id", Op::kLocalId},
    {"get_group_id", Op::kWorkgroupId},
});

constexpr auto kSizes = std::to_array<NamedOp>({
    {"get_local_size", Op::kWorkgroupSize},
    {"get_num_groups", Op::kWorkgroupCount},
});

constexpr auto kScalarQueries = std::to_array<NamedOp>({
    {"get_work_dim", Op::kWorkDimensions},
    {"get_local_linear_id", Op::kLocalIndex},
    {"get_max_sub_group_size", Op::kSubgroupSize},
    {"get_sub_group_id", Op::kSubgroupId},
    {"get_sub_group_local_id", Op::kSubgroupLane},
});

// Each mask has the lanes that compare in this way with the work-item's own.
constexpr auto kMasks = std::to_array<NamedOp>({
    {"get_sub_group_eq_mask", Op::kEq},
    {"get_sub_group_ge_mask", Op::kGe},
    {"get_sub_group_gt_mask", Op::kGt},
    {"get_sub_group_le_mask", Op::kLe},
    {"get_sub_group_lt_mask", Op::kLt},
});

// Returns one lane of a vector of ids or sizes, or `beyond` if `dimension` is 3 or more.
template <typename Read>
Value InDimension(Builder& builder, Value dimension, uint32_t beyond, Read read) {
  if (const std::optional<int64_t> known = builder.module().IntegerOf(dimension)) {
    if (*known >= 3) return builder.U32(beyond);
    return builder.Extract(read(), static_cast<uint32_t>(*known));
  }
  // Naming the vector makes the writer read it once, before the selects. PoCL 3.1 fails to link
  // code that chooses between such reads.
  const Value all = read();
  const Op op = builder.function().op(all.inst());
  builder.function().SetName(all.inst(), builder.module().names.InternOwn(ir::Info(op).name));
  Value result = builder.U32(beyond);
  for (uint32_t lane = 3; lane-- > 0;) {
    const Value chosen = builder.Emit(Op::kEq, {dimension, builder.U32(lane)});
    result = builder.Emit(Op::kSelect, {chosen, builder.Extract(all, lane), result});
  }
  return result;
}

Value GlobalSize(Builder& builder, LaunchShape& launch, Value dimension) {
  if (const Value given = launch.GlobalSize(builder)) {
    return InDimension(builder, dimension, 1, [&] { return given; });
  }
  const auto size = [&](Op op) {
    return InDimension(builder, dimension, 1, [&] { return builder.Emit(op); });
  };
  const Value groups = size(Op::kWorkgroupCount);
  return Binary(builder, Op::kMul, groups, size(Op::kWorkgroupSize));
}

Value GlobalLinearId(Builder& builder, LaunchShape& launch) {
  const Value id = launch.Read(builder, Op::kGlobalId);
  Value linear = builder.Convert(ir::kU64, builder.Extract(id, 2));
  for (uint32_t lane = 2; lane-- > 0;) {
    linear = Binary(builder, Op::kMul, linear, GlobalSize(builder, launch, builder.U32(lane)));
    linear = Binary(builder, Op::kAdd, linear, builder.Extract(id, lane));
  }
  return linear;
}

// The last sub-group may be partly filled.
Value SubgroupSize(Builder& builder) {
  const Value total = WorkgroupItemCount(builder);
  const Value full = builder.Emit(Op::kSubgroupSize);
  const Value before = builder.Emit(Op::kMul, {builder.Emit(Op::kSubgroupId), full});
  return builder.Emit(Op::kMin, {full, builder.Emit(Op::kSub, {total, before})});
}

std::optional<Value> WorkItemFunction(Builder& builder, LaunchShape& launch, std::string_view name,
                                      Values arguments) {
  const auto read = [&](Op op, uint32_t beyond) {
    return InDimension(builder, arguments[0], beyond, [&] { return launch.Read(builder, op); });
  };
  const auto enqueued_size = [&] { return launch.EnqueuedLocalSize(builder); };
  if (const auto op = FindNamedOp(kIds, name)) return read(*op, 0);
  if (const auto op = FindNamedOp(kSizes, name)) return read(*op, 1);
  if (const auto op = FindNamedOp(kScalarQueries, name)) return builder.Emit(*op);
  if (const auto op = FindNamedOp(kMasks, name)) return ir::LanesComparedToOwn(builder, *op);
  if (name == "get_enqueued_local_size")
    return InDimension(builder, arguments[0], 1, enqueued_size);
  if (name == "get_global_size") return GlobalSize(builder, launch, arguments[0]);
  if (name == "get_global_linear_id") return GlobalLinearId(builder, launch);
  if (name == "get_num_sub_groups")
    return ir::CountSubgroups(builder, builder.Emit(Op::kWorkgroupSize));
  if (name == "get_enqueued_num_sub_groups") return ir::CountSubgroups(builder, enqueued_size());
  if (name == "get_sub_group_size") return SubgroupSize(builder);
  return std::nullopt;
}

}  // namespace

std::optional<Value> EmitIntrinsic(Builder& builder, LaunchShape& launch, std::string_view name,
                                   Values arguments) {
  if (name.starts_with("get_") && name != "get_fence") {
    return WorkItemFunction(builder, launch, name, arguments);
  }
  if (name == "sub_group_elect") return builder.Emit(Op::kSubgroupElect);
  return EmitSynchronization(builder, name, arguments);
}

}  // namespace refract::opencl
