#include "frontend/opencl/emit/intrinsics.h"

#include <algorithm>
#include <array>

#include "frontend/opencl/emit/operators.h"
#include "frontend/opencl/workgroup_size.h"

namespace refract::opencl {
namespace {

using ir::Builder;
using ir::Flags;
using ir::Op;
using ir::Value;
using ir::Values;

struct Row {
  std::string_view name;
  Op op;
};

std::optional<Op> Find(std::span<const Row> rows, std::string_view name) {
  const auto row = std::ranges::find(rows, name, &Row::name);
  return row == rows.end() ? std::nullopt : std::optional(row->op);
}

// Work-item functions.

constexpr auto kIds = std::to_array<Row>({
    {"get_global_id", Op::kOffsetGlobalId},
    {"get_global_offset", Op::kGlobalOffset},
    {"get_local_id", Op::kLocalId},
    {"get_group_id", Op::kWorkgroupId},
});

constexpr auto kSizes = std::to_array<Row>({
    {"get_local_size", Op::kWorkgroupSize},
    {"get_enqueued_local_size", Op::kWorkgroupSize},
    {"get_num_groups", Op::kWorkgroupCount},
});

constexpr auto kScalarQueries = std::to_array<Row>({
    {"get_work_dim", Op::kWorkDimensions},
    {"get_local_linear_id", Op::kLocalIndex},
    {"get_max_sub_group_size", Op::kSubgroupSize},
    {"get_sub_group_id", Op::kSubgroupId},
    {"get_sub_group_local_id", Op::kSubgroupLane},
});

// One lane of an invocation op, or `beyond` for a dimension past the last.
Value InDimension(Builder& builder, Op op, Value dimension, uint32_t beyond) {
  if (const std::optional<int64_t> known = builder.module().IntegerOf(dimension)) {
    if (*known >= 3) return builder.U32(beyond);
    return builder.Extract(builder.Emit(op), static_cast<uint32_t>(*known));
  }
  // With a name it is read once, before the choice. PoCL 3.1 fails to link a choice between reads.
  const Value all = builder.Named("lanes", builder.Emit(op));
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

// Lavapipe 22.3 does not count a last sub-group that is partly filled.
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
  if (const auto op = Find(kIds, name)) return InDimension(builder, *op, arguments[0], 0);
  if (const auto op = Find(kSizes, name)) return InDimension(builder, *op, arguments[0], 1);
  if (const auto op = Find(kScalarQueries, name)) return builder.Emit(*op);
  if (name == "get_global_size") return GlobalSize(builder, arguments[0]);
  if (name == "get_global_linear_id") return GlobalLinearId(builder);
  if (name == "get_num_sub_groups" || name == "get_enqueued_num_sub_groups")
    return SubgroupCount(builder);
  if (name == "get_sub_group_size") return SubgroupSize(builder);
  return std::nullopt;
}

// Barriers and fences.

constexpr auto kBarriers = std::to_array<Row>({
    {"barrier", Op::kBarrier},
    {"work_group_barrier", Op::kBarrier},
    {"sub_group_barrier", Op::kSubgroupBarrier},
    {"mem_fence", Op::kFence},
    {"read_mem_fence", Op::kFence},
    {"write_mem_fence", Op::kFence},
    {"atomic_work_item_fence", Op::kFence},
});

constexpr Flags kSharedMemory = Flags::kWorkgroupMemory | Flags::kStorageMemory;

void Synchronize(Builder& builder, Op op, Value fence_flags) {
  // The bits of CLK_LOCAL_MEM_FENCE, CLK_GLOBAL_MEM_FENCE and CLK_IMAGE_MEM_FENCE, in order.
  constexpr std::array kMemories = {Flags::kWorkgroupMemory, Flags::kStorageMemory,
                                    Flags::kTextureMemory};
  const int64_t bits = builder.module().IntegerOf(fence_flags).value_or(-1);
  Flags flags = Flags::kNone;
  for (size_t bit = 0; bit < kMemories.size(); ++bit) {
    if (((bits >> bit) & 1) != 0) flags = flags | kMemories[bit];
  }
  if (op != Op::kFence || flags != Flags::kNone) builder.Emit(op, {}, flags);
}

// The flag that orders the memory behind a generic pointer. Any would do for private memory.
Value FenceFor(Builder& builder, Value pointer) {
  const ir::Type generic = builder.TypeInfo(pointer);
  const ir::TypeId local =
      builder.types().Pointer(ir::Space::kWorkgroup, generic.element, generic.access);
  const Value is_local =
      builder.Emit(Op::kNe, {Cast(builder, local, pointer), builder.module().Zero(local)});
  return builder.Emit(Op::kSelect, {is_local, builder.U32(1), builder.U32(2)});
}

// Atomics. The names follow "atomic_" or "atom_".

constexpr auto kLegacyAtomics = std::to_array<Row>({
    {"add", Op::kAtomicAdd},
    {"sub", Op::kAtomicSub},
    {"inc", Op::kAtomicAdd},
    {"dec", Op::kAtomicSub},
    {"min", Op::kAtomicMin},
    {"max", Op::kAtomicMax},
    {"and", Op::kAtomicAnd},
    {"or", Op::kAtomicOr},
    {"xor", Op::kAtomicXor},
    {"xchg", Op::kAtomicExchange},
    {"cmpxchg", Op::kAtomicCompareExchange},
    {"init", Op::kAtomicStore},
});

constexpr auto kC11Atomics = std::to_array<Row>({
    {"load", Op::kAtomicLoad},
    {"store", Op::kAtomicStore},
    {"exchange", Op::kAtomicExchange},
    {"fetch_add", Op::kAtomicAdd},
    {"fetch_sub", Op::kAtomicSub},
    {"fetch_min", Op::kAtomicMin},
    {"fetch_max", Op::kAtomicMax},
    {"fetch_and", Op::kAtomicAnd},
    {"fetch_or", Op::kAtomicOr},
    {"fetch_xor", Op::kAtomicXor},
    {"compare_exchange_strong", Op::kAtomicCompareExchange},
    {"compare_exchange_weak", Op::kAtomicCompareExchange},
    {"flag_test_and_set", Op::kAtomicExchange},
    {"flag_clear", Op::kAtomicStore},
});

// The IR's atomics are on integers, so a float goes as its bits.
Value Atomic(Builder& builder, Op op, Value pointer, Values operands) {
  ir::Types& types = builder.types();
  const ir::TypeId type = builder.TypeInfo(pointer).element;
  const ir::TypeId integer = types[type].of_floats() ? types.UnsignedLike(type) : type;
  ir::ValueList all = {Cast(builder, types.WithPointee(builder.TypeOf(pointer), integer), pointer)};
  for (const Value operand : operands) {
    all.push_back(Reinterpret(builder, integer, Cast(builder, type, operand)));
  }
  const Value old = builder.Emit(op, all);
  return op == Op::kAtomicStore ? Value() : Reinterpret(builder, type, old);
}

Value CompareExchange(Builder& builder, Value pointer, Value expected_pointer, Value desired) {
  const Value expected = builder.Load(expected_pointer);
  const Value old = Atomic(builder, Op::kAtomicCompareExchange, pointer, {expected, desired});
  const ir::TypeId bits = builder.types().UnsignedLike(builder.TypeOf(old));
  const Value same =
      builder.Emit(Op::kEq, {builder.Bitcast(bits, old), builder.Bitcast(bits, expected)});
  builder.IfThen(Invert(builder, same), [&] { builder.Store(expected_pointer, old); });
  return same;
}

// `arguments` has no memory order or scope.
Value RelaxedC11Atomic(Builder& builder, std::string_view name, Op op, Values arguments) {
  if (op == Op::kAtomicCompareExchange) {
    return CompareExchange(builder, arguments[0], arguments[1], arguments[2]);
  }
  if (name.starts_with("flag_")) {
    return Atomic(builder, op, arguments[0], {builder.U32(op == Op::kAtomicStore ? 0 : 1)});
  }
  return Atomic(builder, op, arguments[0], {arguments.data() + 1, arguments.size() - 1});
}

// Any order but the relaxed one is a fence on either side.
std::optional<Value> C11Atomic(Builder& builder, std::string_view name, Values arguments) {
  constexpr std::string_view kExplicit = "_explicit";
  const bool has_order = name.ends_with(kExplicit);
  if (has_order) name.remove_suffix(kExplicit.size());
  const std::optional<Op> op = Find(kC11Atomics, name);
  if (!op) return std::nullopt;

  size_t count = *op == Op::kAtomicLoad || name.starts_with("flag_") ? 1 : 2;
  if (*op == Op::kAtomicCompareExchange) count = 3;
  const bool relaxed = has_order && builder.module().IsZero(arguments[count]);
  if (!relaxed && *op != Op::kAtomicLoad) builder.Emit(Op::kFence, {}, kSharedMemory);
  const Value result = RelaxedC11Atomic(builder, name, *op, {arguments.data(), count});
  if (!relaxed) builder.Emit(Op::kFence, {}, kSharedMemory);
  return result;
}

std::optional<Value> AtomicFunction(Builder& builder, std::string_view name, Values arguments) {
  const std::optional<Op> op = Find(kLegacyAtomics, name);
  if (!op) return C11Atomic(builder, name, arguments);
  if (arguments.size() == 1) return Atomic(builder, *op, arguments[0], {builder.U32(1)});
  return Atomic(builder, *op, arguments[0], {arguments.data() + 1, arguments.size() - 1});
}

}  // namespace

std::optional<Value> EmitIntrinsic(Builder& builder, std::string_view name, Values arguments) {
  if (name == "get_fence") return FenceFor(builder, arguments[0]);
  if (name.starts_with("get_")) return WorkItemFunction(builder, name, arguments);
  if (const std::optional<Op> op = Find(kBarriers, name)) {
    Synchronize(builder, *op, arguments[0]);
    return Value();
  }
  if (name.starts_with("atomic_") || name.starts_with("atom_")) {
    return AtomicFunction(builder, name.substr(name.find('_') + 1), arguments);
  }
  return std::nullopt;
}

}  // namespace refract::opencl
