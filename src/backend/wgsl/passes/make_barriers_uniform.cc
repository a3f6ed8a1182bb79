#include "backend/wgsl/passes/make_barriers_uniform.h"

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "backend/text/passes/polyfills.h"
#include "frontend/wgsl/uniformity/uniformity.h"
#include "ir/analysis.h"
#include "ir/queries.h"
#include "ir/rewrite.h"

namespace refract::wgsl_writer {
namespace {

using ir::BlockId;

// The values of an invocation's state. Higher ones name the places where it can go on.
constexpr uint32_t kRunning = 0;
constexpr uint32_t kReturned = 1;

// What the functions of a module share.
struct Shared {
  IdMap<FunctionId, bool> has_barrier;
  IdMap<FunctionId, FunctionId> flattened;  // Copies that take whether the caller is running.
  FunctionId vote;
};

bool IsBarrier(const Shared& shared, const ir::Function& function, InstId inst) {
  return function.op(inst) == Op::kBarrier ||
         (function.op(inst) == Op::kCall &&
          shared.has_barrier.Get(function.operand(inst, 0).function()));
}

// Adds the function that tells whether its argument is true for any invocation. If the votes do not
// start as zero, one loop merely makes an idle turn.
FunctionId AddVote(ir::Module& module, Span span) {
  const auto add_word = [&](std::string_view name) {
    return module.AddGlobal({.name = module.names.Intern(name),
                             .span = span,
                             .type = module.types.Pointer(Space::kWorkgroup, ir::kU32)});
  };
  const GlobalId votes = add_word("votes");
  const GlobalId verdict = add_word("verdict");
  const FunctionId id = module.AddFunction("any_in_workgroup", ir::kBool);
  module[id].span = span;
  const Value vote = module[id].AddParameter(ir::kBool, module.names.Intern("vote"));
  Builder b(module, module[id]);
  b.SetSpan(span);
  b.IfThen(vote, [&] { b.Emit(Op::kAtomicStore, {votes, b.U32(1)}); });
  b.Emit(Op::kBarrier, {}, Flags::kWorkgroupMemory);
  b.IfThen(b.Emit(Op::kEq, {b.Emit(Op::kLocalIndex), b.U32(0)}),
           [&] { b.Store(verdict, b.Emit(Op::kAtomicExchange, {votes, b.U32(0)})); });
  const Value seen = text::CallIntrinsic(b, "workgroupUniformLoad($0)", ir::kU32, {verdict});
  b.Emit(Op::kReturn, {b.Emit(Op::kNe, {seen, b.U32(0)})});
  return id;
}

// Rewrites one function. The constructs that hold a barrier become flat, and so do those that hold
// a jump out of a flat one. The code between them goes in guards, which are `if (running)` blocks.
class Flattener {
 public:
  Flattener(ir::Module& module, ir::Function& function, Shared& shared)
      : module_(module), function_(function), shared_(shared), b_(module, function) {}

  // `is_running` is a bool that says whether the invocation is to run the function at all.
  void Run(Value is_running) {
    const std::vector<InstId> body = InstsOf(ir::Function::body());
    const InstId last = MarkBarriers();
    MarkJumps(last);

    b_.SetSpan(function_.span);
    state_ = b_.Named("waits_for", NewVariable(ir::kU32));
    if (function_.result_type != ir::kVoid)
      result_ = b_.Named("result", NewVariable(function_.result_type));
    b_.Store(state_, b_.Emit(Op::kSelect, {is_running, b_.U32(kRunning), b_.U32(kReturned)}));
    // No barrier follows the last one, so the code there can keep its returns.
    bool is_past_last = false;
    for (const InstId inst : body) {
      is_past_last ? function_.Place(inst, Guard()) : Flatten(inst);
      is_past_last |= inst == last;
    }
    if (result_) {
      Unguard();
      b_.Emit(Op::kReturn, {b_.Load(result_)});
    }
    CarryValuesBetweenGuards();
  }

 private:
  std::vector<InstId> InstsOf(BlockId block) const {
    std::vector<InstId> insts;
    for (const InstId inst : function_.Insts(block)) insts.push_back(inst);
    return insts;
  }
  InstId OwnerOf(InstId inst) const { return function_[function_.parent(inst)].owner; }

  // Returns the construct that a jump leaves or continues, or nothing for a return.
  InstId TargetOf(InstId jump) const {
    if (function_.op(jump) == Op::kReturn) return {};
    if (function_.op(jump) == Op::kBreak)
      return function_.Enclosing(jump, {Op::kLoop, Op::kSwitch});
    return function_.Enclosing(jump, {Op::kLoop});
  }

  // Returns the last instruction of the function's body that is or holds a barrier.
  InstId MarkBarriers() {
    InstId last;
    for (const InstId inst : function_.AllInsts()) {
      if (!IsBarrier(shared_, function_, inst)) continue;
      for (InstId around = inst; around; around = OwnerOf(around)) {
        holds_barrier_[around] = is_flat_[around] = true;
        last = around;
      }
    }
    return last;
  }

  void MarkJumps(InstId last) {
    constexpr ir::OpSet kJumps = {Op::kReturn, Op::kBreak, Op::kContinue};
    std::vector<InstId> jumps;
    for (const InstId inst : function_.AllInsts()) {
      if (inst == function_.next(last)) break;
      if (kJumps.Has(function_.op(inst))) jumps.push_back(inst);
    }
    // A construct that becomes flat may be the target of jumps that we have passed.
    for (bool grew = true; std::exchange(grew, false);) {
      for (const InstId jump : jumps) {
        const InstId target = TargetOf(jump);
        if (target && !is_flat_.Get(target)) continue;
        for (InstId around = OwnerOf(jump); around != target; around = OwnerOf(around)) {
          grew |= !std::exchange(is_flat_[around], true);
        }
      }
    }
  }

  Value NewVariable(TypeId type) {
    Builder start = b_;
    start.MoveToStart(ir::Function::body());
    return start.Var(type);
  }

  Value StateIs(uint32_t state) { return b_.Emit(Op::kEq, {b_.Load(state_), b_.U32(state)}); }

  // Makes what follows run in every invocation.
  void Unguard() {
    guard_ = {};
    b_.MoveToEnd(output_);
  }

  // Makes what follows run only in the running invocations, and returns its block.
  BlockId Guard() {
    if (!guard_) {
      b_.MoveToEnd(output_);
      guard_ = function_.first_block(b_.If(StateIs(kRunning)));
      is_guard_[guard_] = true;
    }
    b_.MoveToEnd(guard_);
    return guard_;
  }

  // Returns the state of an invocation that is to go on at a block's start, or after a construct.
  template <typename Id>
  Value Label(IdMap<Id, uint32_t>& labels, Id id) {
    if (labels.Get(id) == 0) labels[id] = ++last_label_;
    return b_.U32(labels.Get(id));
  }

  void Wait(Value label) {
    Guard();
    b_.Store(state_, label);
    Unguard();
  }

  void Resume(uint32_t label) {
    if (label == 0) return;
    Unguard();
    b_.IfThen(StateIs(label), [&] { b_.Store(state_, b_.U32(kRunning)); });
  }

  void Flatten(BlockId block) {
    Resume(starts_.Get(block));
    for (const InstId inst : InstsOf(block)) Flatten(inst);
  }

  // Moves the instruction, or what stands for it, to the end of the output.
  void Flatten(InstId inst) {
    constexpr ir::OpSet kJumps = ir::kTerminators | ir::OpSet{Op::kBreakUnless};
    b_.SetSpan(function_.span_of(inst));
    const Op op = function_.op(inst);
    if (kJumps.Has(op)) return FlattenJump(inst);
    if (op == Op::kVar) return Hoist(inst);
    if (!is_flat_.Get(inst)) return function_.Place(inst, Guard());
    if (op == Op::kLoop) return FlattenLoop(inst);
    if (op == Op::kIf || op == Op::kSwitch) return FlattenBranch(inst);
    Unguard();
    if (op == Op::kCall) {
      ValueList operands = function_.operands(inst);
      operands[0] = FlattenedCopy(operands[0].function());
      operands.push_back(StateIs(kRunning));
      function_.Rewrite(inst, Op::kCall, operands);
    }
    function_.Place(inst, output_);
  }

  FunctionId FlattenedCopy(FunctionId callee) {
    if (const FunctionId known = shared_.flattened.Get(callee)) return known;
    const FunctionId id = module_.AddFunction(module_[callee]);
    ir::Function& copy = module_[id];
    copy.builtin = {};
    const Value is_running = copy.AddParameter(ir::kBool, module_.names.Intern("is_running"));
    Flattener(module_, copy, shared_).Run(is_running);
    return shared_.flattened[callee] = id;
  }

  void Hoist(InstId variable) {
    if (function_[variable].operand_count != 0) {
      Guard();
      b_.Store(variable, function_.operand(variable, 0));
      function_.Rewrite(variable, Op::kVar, Values());
    }
    function_.Place(variable, ir::Function::body(), state_.inst());
  }

  void FlattenJump(InstId jump) {
    const Op op = function_.op(jump);
    if (op == Op::kYield || (op == Op::kReturn && result_)) {
      Guard();
      b_.Store(op == Op::kYield ? results_.Get(OwnerOf(jump)) : result_,
               function_.operand(jump, 0));
    }
    if (op == Op::kReturn) Wait(b_.U32(kReturned));
    if (op == Op::kBreak) Wait(Label(ends_, TargetOf(jump)));
    if (op == Op::kContinue) Wait(Label(starts_, function_.second_block(TargetOf(jump))));
    if (op == Op::kBreakUnless) {
      Guard();
      Wait(b_.Emit(Op::kSelect,
                   {function_.operand(jump, 0), b_.U32(kRunning), Label(ends_, TargetOf(jump))}));
    }
    function_.Remove(jump);
  }

  // Returns the label of the block that the branch takes.
  Value Choose(InstId branch) {
    const Value selector = function_.operand(branch, 0);
    if (function_.op(branch) == Op::kIf) {
      return b_.Emit(Op::kSelect, {selector, Label(starts_, function_.first_block(branch)),
                                   Label(starts_, function_.second_block(branch))});
    }
    Value chosen;
    for (const BlockId block : function_.blocks(branch)) {
      if (function_[block].is_default) chosen = Label(starts_, block);
    }
    for (const BlockId block : function_.blocks(branch)) {
      for (const Value label : function_.labels(block)) {
        chosen = b_.Emit(Op::kSelect,
                         {b_.Emit(Op::kEq, {selector, label}), Label(starts_, block), chosen});
      }
    }
    return chosen;
  }

  void FlattenBranch(InstId branch) {
    const TypeId type = function_[branch].type;
    if (type != ir::kVoid) results_[branch] = NewVariable(type);
    Guard();
    Wait(Choose(branch));
    for (const BlockId block : function_.blocks(branch)) {
      Flatten(block);
      if (block != function_.last_block(branch)) Wait(Label(ends_, branch));
    }
    Resume(ends_.Get(branch));
    if (type == ir::kVoid) return function_.Remove(branch);
    Guard();
    function_.Replace(branch, b_.Load(results_.Get(branch)));
  }

  void FlattenLoop(InstId loop) {
    Unguard();
    const BlockId outer = std::exchange(output_, function_.first_block(b_.Loop()));
    for (const BlockId block : function_.blocks(loop)) Flatten(block);
    Unguard();
    Value repeats = StateIs(kRunning);
    if (holds_barrier_.Get(loop)) {
      if (!shared_.vote) shared_.vote = AddVote(module_, function_.span_of(loop));
      repeats = b_.Call(shared_.vote, {repeats});
    }
    b_.Emit(Op::kBreakUnless, {repeats});
    output_ = outer;
    Resume(ends_.Get(loop));
    function_.Remove(loop);
  }

  bool IsVisible(InstId definition, InstId user) const {
    const BlockId block = function_.parent(definition);
    if (!is_guard_.Get(block)) return true;
    while (user && function_.parent(user) != block) user = OwnerOf(user);
    return static_cast<bool>(user);
  }

  // A value leaves its guard through a variable. A pointer or a texture cannot, so we compute it
  // again.
  Value Carry(Value value, InstId user) {
    const InstId definition = value.inst();
    if (!definition || IsVisible(definition, user)) return value;
    const ir::Inst record = function_[definition];
    if (module_.types[record.type].is_pointer() || module_.types[record.type].is_handle()) {
      ValueList operands = function_.operands(definition);
      for (Value& operand : operands) operand = Carry(operand, user);
      b_.MoveBefore(user);
      return b_.Emit(record.op, operands, record.flags);
    }
    if (!carriers_.Get(definition)) {
      const Value variable = carriers_[definition] = NewVariable(record.type);
      function_.SetName(variable.inst(), function_.name_of(definition));
      function_.SetName(definition, {});
      b_.MoveAfter(definition);
      b_.Store(variable, definition);
    }
    b_.MoveBefore(user);
    return b_.Load(carriers_.Get(definition));
  }

  void CarryValuesBetweenGuards() {
    for (const InstId inst : function_.AllInsts()) {
      for (uint32_t index = 0; index < function_[inst].operand_count; ++index) {
        function_.SetOperand(inst, index, Carry(function_.operand(inst, index), inst));
      }
    }
  }

  ir::Module& module_;
  ir::Function& function_;
  Shared& shared_;
  Builder b_;
  IdMap<InstId, bool> holds_barrier_, is_flat_;
  Value state_, result_;
  BlockId output_ = ir::Function::body();
  BlockId guard_;  // The guard at the end of the output, if more code can join it.
  IdMap<BlockId, bool> is_guard_;
  IdMap<BlockId, uint32_t> starts_;
  IdMap<InstId, uint32_t> ends_;
  uint32_t last_label_ = kReturned;
  IdMap<InstId, Value> results_;  // The variable that takes a flat branch's result.
  IdMap<InstId, Value> carriers_;
};

bool IsProved(ir::Module module, const ir::EntryPoint& kernel) {
  module.entry_points = {kernel};
  return !wgsl::FindUnprovedBarrier(std::move(module));
}

}  // namespace

void MakeBarriersUniform(ir::Module& module) {
  if (!ir::MayUse(module, {Op::kBarrier})) return;
  ir::Prune(module);
  Shared shared;
  for (const FunctionId id : module.functions) {
    for (const InstId inst : module[id].AllInsts()) {
      if (IsBarrier(shared, module[id], inst)) shared.has_barrier[id] = true;
    }
  }
  for (const ir::EntryPoint& kernel : module.entry_points) {
    if (!shared.has_barrier.Get(kernel.function) || IsProved(module, kernel)) continue;
    Flattener(module, module[kernel.function], shared).Run(module.Bool(true));
  }
  ir::Prune(module);
}

}  // namespace refract::wgsl_writer
