// What the work-items of a group do together: async copies, and the work-group and sub-group
// functions.

#include <limits>

#include "base/numbers.h"
#include "frontend/opencl/library/library.h"
#include "frontend/opencl/workgroup_size.h"

namespace refract::opencl_library {
namespace {

using opencl::WorkgroupItemCount;

// How many values a work-group exchanges through local memory at a time.
constexpr uint32_t kExchangeSize = 128;

// OpenCL specifies that an async copy of three-lane vectors copies the fourth lane too.
Value WithFourthLane(Builder& builder, Value pointer) {
  ir::Types& types = builder.types();
  const ir::Type element = types[builder.TypeInfo(pointer).element];
  if (element.lanes() != 3) return pointer;
  const ir::TypeId whole = types.Vector(element.element, 4);
  return builder.Emit(Op::kPointerCast, types.WithPointee(builder.TypeOf(pointer), whole),
                      {pointer});
}

// Emits an async copy. The work-items share out the elements, and the copy is complete once they
// have all reached the barrier in wait_group_events.
Value CopyTogether(Builder& builder, Values x) {
  const Value to = WithFourthLane(builder, x[0]);
  const Value from = WithFourthLane(builder, x[1]);
  const Value stride = x.size() == 5 ? x[3] : Value();
  const bool gathers = builder.TypeInfo(x[0]).space == ir::Space::kWorkgroup;
  // One side is in local memory, so the count fits in 32 bits.
  const Value count = builder.Convert(ir::kU32, x[2]);
  const Value first = builder.Emit(Op::kLocalIndex);
  builder.For(first, count, WorkgroupItemCount(builder), [&](Value index) {
    const Value strided =
        stride ? builder.Emit(Op::kMul, {builder.Convert(builder.TypeOf(stride), index), stride})
               : index;
    const Value element =
        builder.Load(builder.Emit(Op::kOffset, {from, gathers ? strided : index}));
    builder.Store(builder.Emit(Op::kOffset, {to, gathers ? index : strided}), element);
  });
  return x.back();
}

enum class Extent : uint8_t { kAll, kInclusive, kExclusive };

// What follows "work_group_" or "sub_group_" in the name of a reduction or a scan.
struct Fold {
  std::string_view name;
  Op combine;
  Extent extent;
  std::optional<Op> subgroup_op;
};
constexpr Fold kFolds[] = {
    {"reduce_add", Op::kAdd, Extent::kAll, Op::kSubgroupAdd},
    {"reduce_min", Op::kMin, Extent::kAll, Op::kSubgroupMin},
    {"reduce_max", Op::kMax, Extent::kAll, Op::kSubgroupMax},
    {"scan_inclusive_add", Op::kAdd, Extent::kInclusive, Op::kSubgroupInclusiveAdd},
    {"scan_inclusive_min", Op::kMin, Extent::kInclusive},
    {"scan_inclusive_max", Op::kMax, Extent::kInclusive},
    {"scan_exclusive_add", Op::kAdd, Extent::kExclusive, Op::kSubgroupExclusiveAdd},
    {"scan_exclusive_min", Op::kMin, Extent::kExclusive},
    {"scan_exclusive_max", Op::kMax, Extent::kExclusive},
};

Value Identity(ir::Module& module, Op combine, ir::TypeId id) {
  if (combine == Op::kAdd) return module.Zero(id);
  const ir::Type type = module.types[id];
  if (type.of_floats()) {
    const double infinity = std::numeric_limits<double>::infinity();
    return module.Float(id, combine == Op::kMin ? infinity : -infinity);
  }
  const uint64_t largest = LowBits(type.bits - (type.of_signed() ? 1 : 0));
  return module.Bits(id, combine == Op::kMin ? largest : ~largest & LowBits(type.bits));
}

// Combines, in order, the values that contribute to the result of work-item `self`.
class Accumulator {
 public:
  Accumulator(Builder& builder, const Fold& fold, ir::TypeId type, Value self)
      : builder_(builder),
        fold_(fold),
        self_(self),
        total_(builder.Var(type, Identity(builder.module(), fold.combine, type))) {}

  void Offer(Value item, Value value) {
    const auto add = [&] {
      builder_.Store(total_, builder_.Emit(fold_.combine, {builder_.Load(total_), value}));
    };
    if (fold_.extent == Extent::kAll) return add();
    const Op comes_before = fold_.extent == Extent::kInclusive ? Op::kLe : Op::kLt;
    builder_.IfThen(builder_.Emit(comes_before, {item, self_}), add);
  }

  Value Total() { return builder_.Load(total_); }

 private:
  Builder& builder_;
  const Fold& fold_;
  Value self_;
  Value total_;
};

Value AddLocalMemory(Builder& builder, ir::TypeId type) {
  ir::Module& module = builder.module();
  return module.AddGlobal({.name = module.names.InternOwn("exchange"),
                           .span = builder.span(),
                           .type = module.types.Pointer(ir::Space::kWorkgroup, type)});
}

void Barrier(Builder& builder) { builder.Emit(Op::kBarrier, {}, Flags::kWorkgroupMemory); }

// The group's size is not known at compile time, so the work-items share their values through local
// memory in batches of a fixed size.
Value FoldWorkgroup(Builder& builder, const Fold& fold, Value x) {
  const ir::TypeId type = builder.TypeOf(x);
  const Value exchange = AddLocalMemory(builder, builder.types().Array(type, kExchangeSize));
  const Value self = builder.Emit(Op::kLocalIndex);
  const Value count = WorkgroupItemCount(builder);
  const Value batch = builder.U32(kExchangeSize);
  Accumulator accumulator(builder, fold, type, self);
  builder.For(builder.U32(0), count, batch, [&](Value first) {
    const Value own_slot = builder.Emit(Op::kSub, {self, first});
    builder.IfThen(builder.Emit(Op::kLt, {own_slot, batch}),
                   [&] { builder.Store(builder.Emit(Op::kAccess, {exchange, own_slot}), x); });
    Barrier(builder);
    const Value filled = builder.Emit(Op::kMin, {builder.Emit(Op::kSub, {count, first}), batch});
    builder.For(builder.U32(0), filled, builder.U32(1), [&](Value slot) {
      const Value value = builder.Load(builder.Emit(Op::kAccess, {exchange, slot}));
      accumulator.Offer(builder.Emit(Op::kAdd, {first, slot}), value);
    });
    Barrier(builder);
  });
  return accumulator.Total();
}

// The arguments are the value, and then the sender's local id in one to three dimensions.
Value BroadcastInWorkgroup(Builder& builder, Values x) {
  const Value exchange = AddLocalMemory(builder, builder.TypeOf(x[0]));
  const Value self = builder.Emit(Op::kLocalId);
  const Value sender = FromLanes(builder, builder.TypeOf(self), [&](uint32_t lane) {
    return lane + 1 < x.size() ? builder.Convert(ir::kU32, x[lane + 1]) : builder.U32(0);
  });
  builder.IfThen(builder.Emit(Op::kAll, {builder.Emit(Op::kEq, {self, sender})}),
                 [&] { builder.Store(exchange, x[0]); });
  Barrier(builder);
  const Value value = builder.Load(exchange);
  Barrier(builder);
  return value;
}

Value IsNonzero(Builder& builder, Value x) {
  return builder.Emit(Op::kNe, {x, builder.Like(x, 0)});
}

Emitted EmitWorkgroupFunction(Library& library, Builder& builder, const Call& call,
                              std::string_view name) {
  const auto outline = [&](Library::Body body) {
    return library.Outline(builder, call, body, Native::kNo);
  };
  if (name == "broadcast") return outline(BroadcastInWorkgroup);
  if (name == "all" || name == "any") {
    const Fold& fold = *FindRow(kFolds, name == "all" ? "reduce_min" : "reduce_max");
    return outline([&](Builder& body, Values x) {
      return FoldWorkgroup(body, fold, body.Convert(call.result, IsNonzero(body, x[0])));
    });
  }
  const Fold* fold = FindRow(kFolds, name);
  if (fold == nullptr) return std::nullopt;
  return outline([&](Builder& body, Values x) { return FoldWorkgroup(body, *fold, x[0]); });
}

// Metal's sub-group functions take no 64-bit values.
bool IsWide(Builder& builder, Value x) { return builder.TypeInfo(x).bits == 64; }

// We use a shuffle, because the IR's broadcast needs a constant lane.
Value ReadLane(Builder& builder, Value x, Value lane) {
  const ir::TypeId type = builder.TypeOf(x);
  if (IsWide(builder, x)) x = builder.Bitcast(builder.types().Vector(ir::kU32, 2), x);
  return builder.Bitcast(type, builder.Emit(Op::kSubgroupShuffle, {x, lane}));
}

Value FoldSubgroup(Builder& builder, const Fold& fold, Value x) {
  if (fold.subgroup_op && !IsWide(builder, x)) return builder.Emit(*fold.subgroup_op, {x});
  Accumulator accumulator(builder, fold, builder.TypeOf(x), builder.Emit(Op::kSubgroupLane));
  // A work-group's last sub-group may not be full.
  const Value count = builder.Emit(Op::kSubgroupAdd, {builder.U32(1)});
  builder.For(builder.U32(0), count, builder.U32(1),
              [&](Value lane) { accumulator.Offer(lane, ReadLane(builder, x, lane)); });
  return accumulator.Total();
}

Emitted EmitSubgroupFunction(Library& library, Builder& builder, const Call& call,
                             std::string_view name) {
  const auto outline = [&](Library::Body body) { return library.Outline(builder, call, body); };
  if (name == "broadcast") {
    return outline([](Builder& body, Values x) { return ReadLane(body, x[0], x[1]); });
  }
  if (name == "all" || name == "any") {
    const Op op = name == "all" ? Op::kSubgroupAll : Op::kSubgroupAny;
    return outline([&](Builder& body, Values x) {
      return body.Convert(call.result, body.Emit(op, {IsNonzero(body, x[0])}));
    });
  }
  const Fold* fold = FindRow(kFolds, name);
  if (fold == nullptr) return std::nullopt;
  return outline([&](Builder& body, Values x) { return FoldSubgroup(body, *fold, x[0]); });
}

}  // namespace

Emitted EmitCollective(Library& library, Builder& builder, const Call& call) {
  std::string_view name = call.name;
  if (Consume(name, "work_group_")) return EmitWorkgroupFunction(library, builder, call, name);
  if (Consume(name, "sub_group_")) return EmitSubgroupFunction(library, builder, call, name);
  if (name == "async_work_group_copy" || name == "async_work_group_strided_copy") {
    return CopyTogether(builder, call.arguments);
  }
  if (name == "wait_group_events") {
    builder.Emit(Op::kBarrier, {}, Flags::kWorkgroupMemory | Flags::kStorageMemory);
    return Value();
  }
  if (name == "prefetch") return Value();  // Only a hint.
  return std::nullopt;
}

}  // namespace refract::opencl_library
