// What the work-items of a group do together: async copies, and the work-group functions.

#include "frontend/opencl/library/fold.h"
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

Emitted EmitWorkgroupFunction(Library& library, Builder& builder, const Call& call,
                              std::string_view name) {
  const auto outline = [&](Library::Body body) {
    return library.Outline(builder, call, body, Native::kNo);
  };
  if (name == "broadcast") return outline(BroadcastInWorkgroup);
  if (name == "all" || name == "any") {
    const Fold fold = {name == "all" ? Op::kMin : Op::kMax};
    return outline([&](Builder& body, Values x) {
      return FoldWorkgroup(body, fold, body.Convert(call.result, IsNonzero(body, x[0])));
    });
  }
  const std::optional<Fold> fold = Fold::Named(name);
  if (!fold) return std::nullopt;
  return outline([&](Builder& body, Values x) { return FoldWorkgroup(body, *fold, x[0]); });
}

}  // namespace

Emitted EmitCollective(Library& library, Builder& builder, const Call& call) {
  std::string_view name = call.name;
  if (Consume(name, "work_group_")) return EmitWorkgroupFunction(library, builder, call, name);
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
