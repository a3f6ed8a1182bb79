#include "frontend/wgsl/check/float_atomics.h"

#include "frontend/wgsl/check/evaluation.h"
#include "frontend/wgsl/check/overloads.h"

namespace refract::wgsl {
namespace {

constexpr ir::OpSet kArithmetic = {Op::kAtomicAdd, Op::kAtomicSub};
constexpr ir::OpSet kMoves = {Op::kAtomicLoad, Op::kAtomicStore, Op::kAtomicExchange};

// Retries until no other invocation has changed the value meanwhile, and returns the old bits. It
// compares bits and not floats, so a NaN cannot keep it going.
Value Update(ir::Builder& b, Op op, Value pointer, Value operand) {
  const Value seen = b.Named("seen", b.Var(ir::kU32, b.Emit(Op::kAtomicLoad, {pointer})));
  b.Within(b.function().first_block(b.Loop()), [&] {
    const Value expected = b.Named("expected", b.Load(seen));
    const Value desired = b.Bitcast(ir::kU32, b.Emit(op, {b.Bitcast(ir::kF32, expected), operand}));
    const Value found = b.Emit(Op::kAtomicCompareExchange, {pointer, expected, desired});
    b.Emit(Op::kBreakUnless, {b.Emit(Op::kNe, {found, expected})});
    b.Store(seen, found);
  });
  return b.Load(seen);
}

}  // namespace

bool IsFloatAtomicCall(const Context& context, const Call& call) {
  if (call.arguments.empty()) return false;
  const ir::Type pointer = context.types[call.arguments[0].type];
  return pointer.is_pointer() && context.types[pointer.element].is_float_atomic();
}

Operand CheckFloatAtomic(Context& context, const Call& call) {
  if (!(kArithmetic | kMoves).Has(call.op)) {
    context.Fail(kTypeMismatch, call.span, "'", call.name, "' does not work on 'atomic<f32>'");
  }
  const bool loads = call.op == Op::kAtomicLoad;
  if (call.arguments.size() != (loads ? 1 : 2) ||
      (!loads && !context.rules.Converts(call.arguments[1].type, ir::kF32))) {
    FailOverload(
        context, call,
        {Concat(call.name, "(ptr<storage or workgroup, atomic<f32>>", loads ? ")" : ", f32)")});
  }
  const Value pointer = call.arguments[0].value;
  Value operand;
  if (!loads) {
    // A `let` keeps a constant's bits away from the rules of const-expressions.
    operand = context.Emit(Op::kLet, ir::kF32, {Cast(context, call.arguments[1], ir::kF32).value},
                           call.span);
  }
  ir::Builder& b = *context.builder;
  b.SetSpan(call.span);
  Value old;
  if (kArithmetic.Has(call.op)) {
    // A fragment's helper invocations get undefined results from atomics, and might retry for ever.
    context.Exclude(
        Stage::kFragment, call.span,
        call.op == Op::kAtomicAdd ? "atomicAdd(atomic<f32>)" : "atomicSub(atomic<f32>)");
    old = Update(b, call.op == Op::kAtomicAdd ? Op::kAdd : Op::kSub, pointer, operand);
  } else {
    old = loads ? b.Emit(call.op, {pointer})
                : b.Emit(call.op, {pointer, b.Bitcast(ir::kU32, operand)});
  }
  if (call.op == Op::kAtomicStore) return {.type = ir::kVoid, .span = call.span};
  return {ir::kF32, b.Bitcast(ir::kF32, old), call.span};
}

}  // namespace refract::wgsl
