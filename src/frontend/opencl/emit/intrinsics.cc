#include "frontend/opencl/emit/intrinsics.h"

#include <array>

#include "frontend/opencl/emit/named_op.h"
#include "frontend/opencl/emit/operators.h"
#include "frontend/opencl/emit/synchronization.h"
#include "frontend/opencl/workgroup_size.h"
#include "ir/op_table.h"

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
    {"get_enqueued_local_size", Op::kWorkgroupSize},
    {"get_num_groups", Op::kWorkgroupCount},
});

constexpr auto kScalarQueries = std::to_array<NamedOp>({
    {"get_work_dim", Op::kWorkDimensions},
    {"get_local_linear_id", Op::kLocalIndex},
    {"get_max_sub_group_size", Op::kSubgroupSize},
    {"get_sub_group_id", Op::kSubgroupId},
    {"get_sub_group_local_id", Op::kSubgroupLane},
});

// Returns one lane of an invocation op, or `beyond` if `dimension` is 3 or more.
Value InDimension(Builder& builder, Op op, Value dimension, uint32_t beyond) {
  if (const std::optional<int64_t> known = builder.module().IntegerOf(dimension)) {
    if (*known >= 3) return builder.U32(beyond);
    return builder.Extract(builder.Emit(op), static_cast<uint32_t>(*known));
  }
  // Naming the vector makes the writer read it once, before the selects. PoCL 3.1 fails to link
  // code that chooses between such reads.
  const Value all = builder.Emit(op);
  builder.function().SetName(all.inst(), builder.module().names.InternOwn(ir::Info(op).name));
  Value result = builder.U32(beyond);
  for (uint32_t lane = 3; lane-- > 0;) {
    const Value chosen = builder.Emit(Op::kEq, {dimension, builder.U32(lane)});
    result = builder.Emit(Op::kSelect, {chosen, builder.Extract(all, lane), result});
  }
  return result;
}

Value GlobalSize(Builder& builder, Value dimension) {
  const Value groups = InDimension(builder, Op::kWorkgroupCount, dimension, 1);
  return Binary(builder, Op::kMul, groups, InDimension(builder, Op::kWorkgroupSize, dimension, 1));
}

Value GlobalLinearId(Builder& builder) {
  const Value id = builder.Emit(Op::kGlobalId);
  Value linear = builder.Convert(ir::kU64, builder.Extract(id, 2));
  for (uint32_t lane = 2; lane-- > 0;) {
    linear = Binary(builder, Op::kMul, linear, GlobalSize(builder, builder.U32(lane)));
    linear = Binary(builder, Op::kAdd, linear, builder.Extract(id, lane));
  }
  return linear;
}

// Lavapipe 22.3 leaves a partly filled last sub-group out of its count, so we also compute the
// count from the sizes, and take the larger.
Value SubgroupCount(Builder& builder) {
  const Value last = builder.Emit(Op::kSub, {WorkgroupItemCount(builder), builder.U32(1)});
  const Value before = builder.Emit(Op::kDiv, {last, builder.Emit(Op::kSubgroupSize)});
  const Value least = builder.Emit(Op::kAdd, {before, builder.U32(1)});
  return builder.Emit(Op::kMax, {builder.Emit(Op::kSubgroupCount), least});
}

// The last sub-group may be partly filled.
Value SubgroupSize(Builder& builder) {
  const Value total = WorkgroupItemCount(builder);
  const Value full = builder.Emit(Op::kSubgroupSize);
  const Value before = builder.Emit(Op::kMul, {builder.Emit(Op::kSubgroupId), full});
  return builder.Emit(Op::kMin, {full, builder.Emit(Op::kSub, {total, before})});
}

std::optional<Value> WorkItemFunction(Builder& builder, std::string_view name, Values arguments) {
  if (const auto op = FindNamedOp(kIds, name)) return InDimension(builder, *op, arguments[0], 0);
  if (const auto op = FindNamedOp(kSizes, name)) return InDimension(builder, *op, arguments[0], 1);
  if (const auto op = FindNamedOp(kScalarQueries, name)) return builder.Emit(*op);
  if (name == "get_global_size") return GlobalSize(builder, arguments[0]);
  if (name == "get_global_linear_id") return GlobalLinearId(builder);
  if (name == "get_num_sub_groups" || name == "get_enqueued_num_sub_groups")
    return SubgroupCount(builder);
  if (name == "get_sub_group_size") return SubgroupSize(builder);
  return std::nullopt;
}

}  // namespace

std::optional<Value> EmitIntrinsic(Builder& builder, std::string_view name, Values arguments) {
  if (name.starts_with("get_") && name != "get_fence") {
    return WorkItemFunction(builder, name, arguments);
  }
  return EmitSynchronization(builder, name, arguments);
}

}  // namespace refract::opencl
