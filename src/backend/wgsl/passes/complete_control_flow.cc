#include "backend/wgsl/passes/complete_control_flow.h"

#include "frontend/wgsl/behaviors.h"
#include "ir/analysis.h"
#include "ir/rewrite.h"

namespace refract::wgsl_writer {
namespace {

using namespace wgsl;

Behaviors AddExits(Builder& builder, ir::BlockId block);

void AddExit(Builder& builder, InstId loop) {
  builder.SetSpan(builder.function().span_of(loop));
  builder.MoveToStart(builder.function().first_block(loop));
  builder.Emit(Op::kBreakUnless, {builder.module().Bool(true)});
}

Behaviors AddExitsToLoop(Builder& builder, InstId loop) {
  const ir::Function& function = builder.function();
  const Behaviors body = AddExits(builder, function.first_block(loop));
  const Behaviors behaviors = LoopBehaviors(body, AddExits(builder, function.second_block(loop)));
  if (behaviors != 0) return behaviors;
  AddExit(builder, loop);
  return kNext;
}

Behaviors AddExits(Builder& builder, InstId inst) {
  const Op op = builder.function().op(inst);
  if (op == Op::kLoop) return AddExitsToLoop(builder, inst);
  if (op == Op::kBreakUnless) return kBreaks | kNext;
  if (op == Op::kBreak) return kBreaks;
  if (op == Op::kContinue) return kContinues;
  if (op == Op::kReturn) return kReturns;
  if (op != Op::kIf && op != Op::kSwitch) return kNext;
  Behaviors behaviors = 0;
  for (const ir::BlockId block : builder.function().blocks(inst)) {
    behaviors |= AddExits(builder, block);
  }
  return op == Op::kSwitch ? SwitchBehaviors(behaviors) : behaviors;
}

// Gives each loop in the block a way out, and returns the ways in which the block can then end.
Behaviors AddExits(Builder& builder, ir::BlockId block) {
  Behaviors behaviors = kNext;
  for (const InstId inst : builder.function().Insts(block)) {
    behaviors = Sequence(behaviors, AddExits(builder, inst));
  }
  return behaviors;
}

// wgpu wants a return after a function's last loop, even if that loop can only return. Dawn would
// warn that such a return is unreachable, so the loop gets an exit too.
void OpenLastLoops(Builder& builder, ir::BlockId block) {
  const ir::Function& function = builder.function();
  const InstId last = function[block].last;
  if (!last || ReachesEnd(function, block)) return;
  if (function.op(last) == Op::kLoop) return AddExit(builder, last);
  for (const ir::BlockId nested : function.blocks(last)) OpenLastLoops(builder, nested);
}

void RemoveUnreachable(Builder& builder, InstId inst) {
  ir::Function& function = builder.function();
  const InstId owner = function[function.parent(inst)].owner;
  if (!owner || function[owner].type == ir::kVoid) return function.Remove(inst);
  function.Rewrite(inst, Op::kYield, {builder.module().Zero(function[owner].type)});
}

}  // namespace

void CompleteControlFlow(ir::Module& module) {
  ir::ForEach(module, {Op::kUnreachable}, RemoveUnreachable);
  for (const FunctionId id : module.functions) {
    ir::Function& function = module[id];
    Builder builder(module, function);
    if (function.MayUse({Op::kLoop})) {
      AddExits(builder, ir::Function::body());
      OpenLastLoops(builder, ir::Function::body());
    }
    if (function.result_type == ir::kVoid || !ReachesEnd(function, ir::Function::body())) continue;
    builder.MoveToEnd(ir::Function::body());
    builder.Emit(Op::kReturn, {module.Zero(function.result_type)});
  }
}

}  // namespace refract::wgsl_writer
