// Translates barriers and atomics. The IR's atomics are relaxed and reach the whole device, so the
// order that an atomic asks for becomes fences beside it.

#include "frontend/spirv/operand_rule.h"
#include "frontend/spirv/translator.h"

namespace refract::spirv_reader {
namespace {

using enum ir::Op;
using enum Takes;

constexpr Word kBothWays =
    Word{spv::MemorySemanticsAcquireReleaseMask} | spv::MemorySemanticsSequentiallyConsistentMask;
constexpr Word kAcquires = kBothWays | spv::MemorySemanticsAcquireMask;
constexpr Word kReleases = kBothWays | spv::MemorySemanticsReleaseMask;

constexpr OperandRule kAtomics[] = {
    {spv::OpAtomicLoad, kAtomicLoad, kIntegers},
    {spv::OpAtomicStore, kAtomicStore, kIntegers},
    {spv::OpAtomicExchange, kAtomicExchange, kIntegers},
    {spv::OpAtomicCompareExchange, kAtomicCompareExchange, kIntegers},
    {spv::OpAtomicIIncrement, kAtomicAdd, kIntegers},
    {spv::OpAtomicIDecrement, kAtomicSub, kIntegers},
    {spv::OpAtomicIAdd, kAtomicAdd, kIntegers},
    {spv::OpAtomicISub, kAtomicSub, kIntegers},
    {spv::OpAtomicSMin, kAtomicMin, kSigned},
    {spv::OpAtomicUMin, kAtomicMin, kUnsigned},
    {spv::OpAtomicSMax, kAtomicMax, kSigned},
    {spv::OpAtomicUMax, kAtomicMax, kUnsigned},
    {spv::OpAtomicAnd, kAtomicAnd, kIntegers},
    {spv::OpAtomicOr, kAtomicOr, kIntegers},
    {spv::OpAtomicXor, kAtomicXor, kIntegers},
};

// The memory that a barrier or a fence orders, and whether it does so for the whole device.
Flags FlagsOf(const Translator& t, Word scope, Word semantics) {
  if (scope == spv::ScopeInvocation || (semantics & (kAcquires | kReleases)) == 0) {
    return Flags::kNone;
  }
  Flags flags = Flags::kNone;
  if ((semantics & spv::MemorySemanticsUniformMemoryMask) != 0) flags = Flags::kStorageMemory;
  if ((semantics & spv::MemorySemanticsImageMemoryMask) != 0) flags = flags | Flags::kTextureMemory;
  const bool has_workgroups = t.stage() == Stage::kCompute;
  const bool is_narrow = scope == spv::ScopeWorkgroup || scope == spv::ScopeSubgroup;
  if (flags != Flags::kNone && !(is_narrow && has_workgroups)) flags = flags | Flags::kDeviceScope;
  if ((semantics & spv::MemorySemanticsWorkgroupMemoryMask) != 0 && has_workgroups) {
    flags = flags | Flags::kWorkgroupMemory;
  }
  return flags;
}

// GLSL pairs a fence with a barrier. We make them one barrier, because older Metal has no fences.
void Synchronize(Translator& t, Op op, Flags flags) {
  if (op == kFence && flags == Flags::kNone) return;
  ir::Function& function = t.function();
  const InstId previous = function[t.position().block].last;
  if (function.Is(previous, kFence) || (function.Is(previous, kBarrier) && op == kFence)) {
    if (op == kBarrier) function.Rewrite(previous, kBarrier, {});
    function.SetFlags(previous, function[previous].flags | flags);
  } else {
    t.Emit(op, {}, flags);
  }
}

// A minimum or a maximum by the sign that the memory's type does not have.
Value ExtremeWithOtherSign(Translator& t, Op op, Value pointer, Value value) {
  const TypeId type = t.TypeOf(value);
  const Value seen = t.Named("seen", t.Var(type, t.Apply(kAtomicLoad, {pointer})));
  const TypeId other = t.WithSign(type, !t.types()[type].of_signed());
  t.Within(t.function().first_block(t.Loop()), [&] {
    const Value expected = t.Load(seen);
    const Value extreme =
        t.Apply(op == kAtomicMin ? kMin : kMax, {t.As(other, expected), t.As(other, value)});
    const Value old = t.Apply(kAtomicCompareExchange, {pointer, expected, t.As(type, extreme)});
    t.Store(seen, old);
    t.Emit(kBreakUnless, {t.Apply(kNe, {old, expected})});
  });
  return t.Load(seen);
}

Value Update(Translator& t, const OperandRule& rule, Value pointer) {
  const TypeId type = t.TypeInfo(pointer).element;
  const auto operand = [&](size_t position) { return t.As(type, t.Operand(position)); };
  switch (t.inst().op) {
    case spv::OpAtomicLoad:
      // Nothing in this shader can write it, and an atomic would need a writable pointer.
      if (t.TypeInfo(pointer).access == ir::Access::kRead) return t.Load(pointer);
      return t.Apply(kAtomicLoad, {pointer});
    case spv::OpAtomicCompareExchange:
      return t.Apply(rule.op, {pointer, operand(5), operand(4)});
    case spv::OpAtomicIIncrement:
    case spv::OpAtomicIDecrement:
      return t.Apply(rule.op, {pointer, t.module().Integer(type, 1)});
    default:
      if (rule.takes != kIntegers && (rule.takes == kSigned) != t.types()[type].of_signed()) {
        return ExtremeWithOtherSign(t, rule.op, pointer, operand(3));
      }
      return t.Apply(rule.op, {pointer, operand(3)});
  }
}

}  // namespace

bool IsAtomicOp(spv::Op op) { return FindRule(kAtomics, op) != nullptr; }

Value TranslateAtomic(Translator& t, Value pointer) {
  const Instruction& inst = t.inst();
  const ir::Type type = t.TypeInfo(pointer);
  if ((type.space != Space::kStorage && type.space != Space::kWorkgroup) ||
      (type.access == ir::Access::kRead && inst.op != spv::OpAtomicLoad)) {
    inst.Reject("it needs a writable storage buffer or workgroup memory");
  }
  const ir::Type pointee = t.types()[type.element];
  if (!pointee.is_scalar() || !pointee.of_integers()) {
    inst.Unsupported(inst.name(), " on anything but an integer");
  }
  const Word semantics = t.ConstantOperand(2);
  const Flags flags = FlagsOf(t, t.ConstantOperand(1), semantics);
  if ((semantics & kReleases) != 0) Synchronize(t, kFence, flags);
  const Value result = Update(t, *FindRule(kAtomics, inst.op), pointer);
  if ((semantics & kAcquires) != 0) Synchronize(t, kFence, flags);
  return inst.op == spv::OpAtomicStore ? Value() : result;
}

void FenceImages(Translator& t) {
  Synchronize(t, kFence, Flags::kTextureMemory | Flags::kDeviceScope | Flags::kVolatile);
}

void TranslateBarrier(Translator& t) {
  const size_t first = t.inst().op == spv::OpControlBarrier ? 1 : 0;
  const Word scope = t.ConstantOperand(first);
  Flags flags = FlagsOf(t, scope, t.ConstantOperand(first + 1));
  if (first == 0) return Synchronize(t, kFence, flags);

  if (t.ConstantOperand(0) == spv::ScopeSubgroup) {
    const bool is_wider = scope != spv::ScopeSubgroup && flags != Flags::kNone;
    if (is_wider && !Has(flags, Flags::kDeviceScope)) flags = flags | Flags::kWorkgroupScope;
    t.Emit(kSubgroupBarrier, {}, flags);
    return;
  }
  t.RequireStage(Stage::kCompute);
  // GLSL's barrier() orders workgroup memory, though old compilers did not say so.
  Synchronize(t, kBarrier, flags | Flags::kWorkgroupMemory);
}

}  // namespace refract::spirv_reader
