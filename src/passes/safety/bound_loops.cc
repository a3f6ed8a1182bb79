#include "passes/safety/bound_loops.h"

#include <optional>
#include <string_view>

#include "ir/analysis.h"
#include "ir/rewrite.h"
#include "passes/common/counted_loop.h"

namespace refract::passes {
namespace {

constexpr std::string_view kCountdownName = "loop_bound";

// Moves the builder to a point that every iteration reaches: after the loop's test if that comes
// before any if, loop or switch, and otherwise to the start of the body. The test stays first so
// that a writer can still print a `for`.
void MoveToCheckpoint(ir::Builder& b, InstId loop) {
  const ir::Function& function = b.function();
  b.MoveToStart(function.first_block(loop));
  for (const InstId inst : function.Insts(function.first_block(loop))) {
    if (function.first_block(inst)) return;
    if (function.op(inst) == Op::kBreakUnless) return b.MoveAfter(inst);
  }
}

void AddCountdown(ir::Builder& b, InstId loop) {
  const ir::Function& function = b.function();
  // Keep the counter's var directly before the loop, so that a writer can declare it in the `for`.
  if (function.Is(function.previous(loop), Op::kVar)) b.MoveBefore(function.previous(loop));
  const ir::TypeId words = b.types().Vector(ir::kU32, 2);
  const Value countdown = b.Named(kCountdownName, b.Var(words, b.module().Bits(words, UINT32_MAX)));

  MoveToCheckpoint(b, loop);
  const Value left = b.Load(countdown);
  b.IfThen(b.Emit(Op::kAll, {b.Emit(Op::kEq, {left, b.Like(left, 0)})}),
           [&] { b.Emit(Op::kBreak); });
  const Value borrow = b.Convert(ir::kU32, b.Emit(Op::kEq, {b.Extract(left, 0), b.U32(0)}));
  b.Store(countdown, b.Emit(Op::kSub, {left, b.Construct(words, {b.U32(1), borrow})}));
}

}  // namespace

bool IsCountdownExit(const ir::Module& module, const ir::Function& function, InstId inst) {
  Value value = inst;
  for (const Op op : {Op::kIf, Op::kAll, Op::kEq, Op::kLoad}) {
    if (!function.Is(value, op)) return false;
    value = function.operand(value.inst(), 0);
  }
  return function.Is(value, Op::kVar) && function.name_of(value.inst()) &&
         module.names[function.name_of(value.inst())] == kCountdownName;
}

void ReturnAtEnd(ir::Module& module, ir::Function& function) {
  const InstId last = function[ir::Function::body()].last;
  if (function.Is(last, Op::kUnreachable)) function.Remove(last);
  if (function.result_type == ir::kVoid || !ir::ReachesEnd(function, ir::Function::body())) return;
  ir::Builder(module, function).Emit(Op::kReturn, {module.Zero(function.result_type)});
}

void BoundLoops(ir::Module& module) {
  for (const ir::FunctionId id : module.functions) {
    ir::Function& function = module[id];
    std::optional<CountedLoops> counted_loops;
    ir::ForEach(module, function, {Op::kLoop}, [&](ir::Builder& b, InstId loop) {
      if (!Has(function[loop].flags, ir::Flags::kChecked)) return;
      function.SetFlags(loop, Without(function[loop].flags, ir::Flags::kChecked));
      if (!counted_loops) counted_loops.emplace(module, function);
      const std::optional<CountedLoop> counted = counted_loops->Of(loop);
      if (!counted) return AddCountdown(b, loop);
      const Op step = function.op(counted->step);
      if (step == Op::kAdd || step == Op::kSub) {
        function.Rewrite(counted->step, step == Op::kAdd ? Op::kAddNoWrap : Op::kSubNoWrap,
                         function.operands(counted->step));
      }
    });
    if (counted_loops) ReturnAtEnd(module, function);
  }
}

}  // namespace refract::passes
