#include "frontend/opencl/emit/synchronization.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "frontend/opencl/emit/named_op.h"
#include "frontend/opencl/emit/operators.h"

namespace refract::opencl {
namespace {

// The values of memory_order and memory_scope. An order or a scope that is known only at run time
// is treated as the strongest one.

enum class Order : uint8_t { kRelaxed = 0, kAcquire = 2, kRelease = 3, kBoth = 4, kSequential = 5 };
enum class Scope : uint8_t {
  kWorkItem = 0,
  kWorkgroup = 1,
  kDevice = 2,
  kAllDevices = 3,
  kSubgroup = 4,
};

Order OrderOf(const Builder& builder, Value order) {
  const std::optional<int64_t> known = builder.module().IntegerOf(order);
  return known ? static_cast<Order>(*known) : Order::kSequential;
}

Scope ScopeOf(const Builder& builder, Value scope) {
  const std::optional<int64_t> known = builder.module().IntegerOf(scope);
  return known ? static_cast<Scope>(*known) : Scope::kDevice;
}

// Barriers and fences.

constexpr auto kBarriers = std::to_array<NamedOp>({
    {"barrier", Op::kBarrier},
    {"work_group_barrier", Op::kBarrier},
    {"sub_group_barrier", Op::kSubgroupBarrier},
    {"mem_fence", Op::kFence},
    {"read_mem_fence", Op::kFence},
    {"write_mem_fence", Op::kFence},
    {"atomic_work_item_fence", Op::kFence},
});

// The bits of CLK_LOCAL_MEM_FENCE, CLK_GLOBAL_MEM_FENCE and CLK_IMAGE_MEM_FENCE, in order.
constexpr std::array kMemories = {Flags::kWorkgroupMemory, Flags::kStorageMemory,
                                  Flags::kTextureMemory};

Flags MemoriesOf(const Builder& builder, Value fence_flags) {
  const int64_t bits = builder.module().IntegerOf(fence_flags).value_or(-1);
  Flags flags = Flags::kNone;
  for (size_t bit = 0; bit < kMemories.size(); ++bit) {
    if (((bits >> bit) & 1) != 0) flags = flags | kMemories[bit];
  }
  return flags;
}

// Returns the flag, if any, that widens the scope of `op` to `scope`. Local memory never needs the
// device scope, since no other work-group can see it.
Flags WideningFor(Op op, Flags memories, Scope scope) {
  if (memories == Flags::kNone || scope == Scope::kWorkItem || scope == Scope::kSubgroup) {
    return Flags::kNone;
  }
  if (scope != Scope::kWorkgroup && memories != Flags::kWorkgroupMemory) return Flags::kDeviceScope;
  return op == Op::kSubgroupBarrier ? Flags::kWorkgroupScope : Flags::kNone;
}

// The arguments are the fence flags, then the order (for atomic_work_item_fence only), and then an
// optional scope.
void Synchronize(Builder& builder, Op op, Values arguments) {
  const Flags memories = MemoriesOf(builder, arguments[0]);
  Flags flags = memories;
  if (op == Op::kFence) {
    const Order order = arguments.size() > 1 ? OrderOf(builder, arguments[1]) : Order::kBoth;
    if (memories == Flags::kNone || order == Order::kRelaxed) return;
    if (order == Order::kSequential) flags = flags | Flags::kSequential;
  }
  if (arguments.size() > 1) {
    flags = flags | WideningFor(op, memories, ScopeOf(builder, arguments[arguments.size() - 1]));
  }
  builder.Emit(op, {}, flags);
}

// Implements get_fence: CLK_LOCAL_MEM_FENCE for a pointer into local memory, and otherwise
// CLK_GLOBAL_MEM_FENCE. For private memory any flag is correct.
Value FenceFor(Builder& builder, Value pointer) {
  const ir::Type generic = builder.TypeInfo(pointer);
  const ir::TypeId local =
      builder.types().Pointer(ir::Space::kWorkgroup, generic.element, generic.access);
  const Value is_local =
      builder.Emit(Op::kNe, {Cast(builder, local, pointer), builder.module().Zero(local)});
  return builder.Emit(Op::kSelect, {is_local, builder.U32(1), builder.U32(2)});
}

// Atomics. The names follow "atomic_" or "atom_".

constexpr auto kLegacyAtomics = std::to_array<NamedOp>({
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

constexpr auto kC11Atomics = std::to_array<NamedOp>({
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

// Returns the op with which a float atomic computes its new value, if it computes one.
std::optional<Op> FloatArithmeticOf(Op atomic) {
  switch (atomic) {
    case Op::kAtomicAdd:
      return Op::kAdd;
    case Op::kAtomicSub:
      return Op::kSub;
    case Op::kAtomicMin:
      return Op::kMinNumber;
    case Op::kAtomicMax:
      return Op::kMaxNumber;
    default:
      return std::nullopt;
  }
}

// Computes the new float from the bits behind `pointer`, and starts again if another work-item has
// changed them meanwhile. Returns the old float.
Value UpdateFloat(Builder& builder, Op arithmetic, Value pointer, Value operand, Flags flags) {
  const ir::TypeId type = builder.TypeOf(operand);
  const ir::TypeId bits = builder.TypeInfo(pointer).element;
  const Value seen =
      builder.Named("seen", builder.Var(bits, builder.Emit(Op::kAtomicLoad, {pointer})));
  builder.Within(builder.function().first_block(builder.Loop()), [&] {
    const Value expected = builder.Load(seen);
    const Value updated =
        Binary(builder, arithmetic, builder.Bitcast(type, expected), operand, Flags::kPrecise);
    const Value old = builder.Emit(Op::kAtomicCompareExchange,
                                   {pointer, expected, builder.Bitcast(bits, updated)}, flags);
    builder.Store(seen, old);
    builder.Emit(Op::kBreakUnless, {builder.Emit(Op::kNe, {old, expected})});
  });
  return builder.Bitcast(type, builder.Load(seen));
}

// The IR's atomics work only on integers, so a float is reinterpreted as its bits.
Value Atomic(Builder& builder, Op op, Value pointer, Values operands, Flags flags = Flags::kNone) {
  ir::Types& types = builder.types();
  const ir::TypeId type = builder.TypeInfo(pointer).element;
  const ir::TypeId integer = types[type].of_floats() ? types.UnsignedLike(type) : type;
  ir::ValueList all = {Cast(builder, types.WithPointee(builder.TypeOf(pointer), integer), pointer)};
  if (const std::optional<Op> arithmetic = FloatArithmeticOf(op); arithmetic && integer != type) {
    return UpdateFloat(builder, *arithmetic, all[0], Cast(builder, type, operands[0]), flags);
  }
  for (const Value operand : operands) {
    all.push_back(Reinterpret(builder, integer, Cast(builder, type, operand)));
  }
  const Value old = builder.Emit(op, all, flags);
  return op == Op::kAtomicStore ? Value() : Reinterpret(builder, type, old);
}

Value CompareExchange(Builder& builder, Value pointer, Value expected_pointer, Value desired,
                      Flags flags) {
  const Value expected = builder.Load(expected_pointer);
  const Value old =
      Atomic(builder, Op::kAtomicCompareExchange, pointer, {expected, desired}, flags);
  const ir::TypeId bits = builder.types().UnsignedLike(builder.TypeOf(old));
  const Value same =
      builder.Emit(Op::kEq, {builder.Bitcast(bits, old), builder.Bitcast(bits, expected)});
  builder.IfThen(Invert(builder, same), [&] { builder.Store(expected_pointer, old); });
  return same;
}

// `arguments` has no memory order or scope.
Value UnfencedC11Atomic(Builder& builder, std::string_view name, Op op, Values arguments,
                        Flags flags) {
  if (op == Op::kAtomicCompareExchange) {
    return CompareExchange(builder, arguments[0], arguments[1], arguments[2], flags);
  }
  if (name.starts_with("flag_")) {
    return Atomic(builder, op, arguments[0], {builder.U32(op == Op::kAtomicStore ? 0 : 1)}, flags);
  }
  return Atomic(builder, op, arguments[0], {arguments.data() + 1, arguments.size() - 1}, flags);
}

// Returns the weakest order that is at least as strong as both.
Order Join(Order a, Order b) {
  if (a == b || a == Order::kRelaxed || b == Order::kRelaxed) return std::max(a, b);
  return std::max({a, b, Order::kBoth});
}

// The IR's atomics are relaxed, so we emit a fence before the atomic to release, and one after it
// to acquire.
std::optional<Value> C11Atomic(Builder& builder, std::string_view name, Values arguments) {
  constexpr std::string_view kExplicit = "_explicit";
  if (name.ends_with(kExplicit)) name.remove_suffix(kExplicit.size());
  const std::optional<Op> op = FindNamedOp(kC11Atomics, name);
  if (!op) return std::nullopt;

  const bool compares = *op == Op::kAtomicCompareExchange;
  size_t operands = *op == Op::kAtomicLoad || name.starts_with("flag_") ? 1 : 2;
  if (compares) operands = 3;
  size_t next = operands;
  Order order = Order::kSequential;
  if (next < arguments.size()) order = OrderOf(builder, arguments[next++]);
  if (compares && next < arguments.size()) order = Join(order, OrderOf(builder, arguments[next++]));
  Scope scope = next < arguments.size() ? ScopeOf(builder, arguments[next]) : Scope::kDevice;
  if (builder.TypeInfo(arguments[0]).space == ir::Space::kWorkgroup) scope = Scope::kWorkgroup;

  constexpr Flags kBuffers = Flags::kWorkgroupMemory | Flags::kStorageMemory;
  const Flags fence = kBuffers | WideningFor(Op::kFence, kBuffers, scope);
  if (order != Order::kRelaxed && order != Order::kAcquire) builder.Emit(Op::kFence, {}, fence);
  const Value result =
      UnfencedC11Atomic(builder, name, *op, {arguments.data(), operands},
                        order == Order::kSequential ? Flags::kSequential : Flags::kNone);
  if (order != Order::kRelaxed && order != Order::kRelease) builder.Emit(Op::kFence, {}, fence);
  return result;
}

std::optional<Value> AtomicFunction(Builder& builder, std::string_view name, Values arguments) {
  const std::optional<Op> op = FindNamedOp(kLegacyAtomics, name);
  if (!op) return C11Atomic(builder, name, arguments);
  if (arguments.size() == 1) return Atomic(builder, *op, arguments[0], {builder.U32(1)});
  return Atomic(builder, *op, arguments[0], {arguments.data() + 1, arguments.size() - 1});
}

}  // namespace

std::optional<Value> EmitSynchronization(Builder& builder, std::string_view name,
                                         Values arguments) {
  if (name == "get_fence") return FenceFor(builder, arguments[0]);
  if (const std::optional<Op> op = FindNamedOp(kBarriers, name)) {
    Synchronize(builder, *op, arguments);
    return Value();
  }
  if (name.starts_with("atomic_") || name.starts_with("atom_")) {
    return AtomicFunction(builder, name.substr(name.find('_') + 1), arguments);
  }
  return std::nullopt;
}

}  // namespace refract::opencl
