#include "passes/optimize/unroll_strided_loops.h"

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "ir/analysis.h"
#include "ir/rewrite.h"

namespace refract::passes {
namespace {

constexpr size_t kMaxInstructions = 128;
// A loop of up to this size is unrolled eight times, and a longer one four times.
constexpr size_t kShortLoop = 64;

// A loop with any of these is left alone. It has another exit, or would gain nothing.
constexpr ir::OpSet kObstacles =
    ir::OpsIn(ir::Category::kAtomic, ir::Category::kBarrier, ir::Category::kSubgroup) |
    ir::OpSet{Op::kLoop,   Op::kSwitch,      Op::kBreak,   Op::kContinue,
              Op::kReturn, Op::kUnreachable, Op::kDiscard, Op::kCall};

// These are defined for all integers, so it is safe to compute them for an iteration that will not
// run. Wrapping turns the ops that must not overflow into ones from this set.
constexpr ir::OpSet kTotalOps =
    ir::OpsIn(ir::Category::kLogic, ir::Category::kComparison, ir::Category::kInvocation) |
    ir::OpSet{Op::kAdd,     Op::kSub,       Op::kMul,      Op::kMin,     Op::kMax,
              Op::kConvert, Op::kBitcast,   Op::kSelect,   Op::kExtract, Op::kConstruct,
              Op::kLet,     Op::kShlMasked, Op::kShrMasked};

Op Wrapping(Op op) {
  if (op == Op::kAddNoWrap) return Op::kAdd;
  if (op == Op::kSubNoWrap) return Op::kSub;
  return op == Op::kMulNoWrap ? Op::kMul : op;
}

class Unroller {
 public:
  Unroller(ir::Module& module, ir::Function& function)
      : module_(module), function_(function), builder_(module, function) {}

  void Run();

 private:
  bool ListInstructions();
  bool IsDirectlyInLoop(InstId inst) const;
  bool AddToControl(Value value);
  bool AddStoresTo(Value variable);
  bool HasUnknownStep() const;
  Value EmitTests(int iterations);
  void Unroll();

  ir::Module& module_;
  ir::Function& function_;
  Builder builder_;
  IdMap<InstId, bool> is_address_taken_;
  IdMap<InstId, Value> copies_;

  // These describe the current loop.
  InstId loop_, test_;
  std::vector<InstId> insts_;  // In program order, with those in nested blocks.
  std::set<InstId> control_;   // The instructions that decide how many iterations run.
};

void Unroller::Run() {
  std::vector<InstId> loops;
  for (const InstId inst : function_.AllInsts()) {
    const Op op = function_.op(inst);
    if (op == Op::kLoop && !Has(function_[inst].flags, Flags::kDontUnroll)) loops.push_back(inst);
    if (op == Op::kLoad || op == Op::kStore) continue;
    for (const Value operand : function_.operands(inst)) {
      if (function_.Is(operand, Op::kVar)) is_address_taken_[operand.inst()] = true;
    }
  }
  for (const InstId loop : loops) {
    loop_ = loop;
    control_.clear();
    if (ListInstructions() && AddToControl(function_.operand(test_, 0)) && HasUnknownStep()) {
      Unroll();
    }
  }
}

// Returns whether the loop has a shape that we unroll.
bool Unroller::ListInstructions() {
  insts_.clear();
  test_ = {};
  bool loads_from_buffer = false;
  for (const ir::BlockId block : function_.blocks(loop_)) {
    for (const InstId inst : function_.AllInsts(block)) {
      const Op op = function_.op(inst);
      if (kObstacles.Has(op) || Has(function_[inst].flags, Flags::kVolatile) ||
          insts_.size() == kMaxInstructions || (op == Op::kBreakUnless && test_)) {
        return false;
      }
      insts_.push_back(inst);
      if (op == Op::kBreakUnless) test_ = inst;
      if (op != Op::kLoad) continue;
      const Space space = builder_.TypeInfo(function_.operand(inst, 0)).space;
      loads_from_buffer |= space == Space::kStorage || space == Space::kDevice;
    }
  }
  return test_ && loads_from_buffer;
}

bool Unroller::IsDirectlyInLoop(InstId inst) const {
  const ir::BlockId block = function_.parent(inst);
  return block && function_[block].owner == loop_;
}

// Adds what computes the value to control_. Returns false if it cannot be computed in advance.
bool Unroller::AddToControl(Value value) {
  const InstId inst = value.inst();
  if (!inst || !IsDirectlyInLoop(inst) || !control_.insert(inst).second) return true;
  // A driver could round a float differently in the test and in the body.
  const ir::Type type = builder_.TypeInfo(inst);
  if (!type.of_integers() && !type.of_bools()) return false;

  const Op op = function_.op(inst);
  const ValueList operands = function_.operands(inst);
  if (op == Op::kLoad) return AddStoresTo(operands[0]);
  if (op == Op::kExtract && operands[1].inst()) return false;
  return kTotalOps.Has(Wrapping(op)) &&
         std::ranges::all_of(operands, [&](Value operand) { return AddToControl(operand); });
}

bool Unroller::AddStoresTo(Value variable) {
  // A hidden variable, such as the number of workgroups, is written only as the kernel starts.
  if (variable.global()) {
    return builder_.TypeInfo(variable).space == Space::kPrivate &&
           ir::RoleOf(module_, variable.global()).has_value();
  }
  if (!function_.Is(variable, Op::kVar) || is_address_taken_.Get(variable.inst()) ||
      IsDirectlyInLoop(variable.inst())) {
    return false;
  }
  return std::ranges::all_of(insts_, [&](InstId inst) {
    if (function_.op(inst) != Op::kStore || function_.operand(inst, 0) != variable) return true;
    control_.insert(inst);
    return IsDirectlyInLoop(inst) && AddToControl(function_.operand(inst, 1));
  });
}

// The driver does better by itself with a constant step.
bool Unroller::HasUnknownStep() const {
  return std::ranges::any_of(control_, [&](InstId store) {
    if (function_.op(store) != Op::kStore) return false;
    const InstId next =
        ir::LookThrough(function_, function_.operand(store, 1), {Op::kLet, Op::kConvert}).inst();
    if (!next) return false;
    const Op op = Wrapping(function_.op(next));
    return (op == Op::kAdd || op == Op::kSub) && function_.operand(next, 0).inst() &&
           function_.operand(next, 1).inst();
  });
}

// Emits a bool that says whether the next iterations all pass the test. It stores nothing.
Value Unroller::EmitTests(int iterations) {
  const auto copy_of = [&](Value value) {
    return control_.contains(value.inst()) ? copies_[value.inst()] : value;
  };
  std::map<uint32_t, Value> variables;  // What each would hold by now, by the bits of its address.
  Value all_pass;
  for (int iteration = 0; iteration < iterations; ++iteration) {
    for (const InstId inst : insts_) {
      if (inst != test_ && !control_.contains(inst)) continue;
      const Op op = function_.op(inst);
      ValueList operands = function_.operands(inst);
      for (Value& operand : operands) operand = copy_of(operand);
      if (inst == test_) {
        all_pass = all_pass ? builder_.Emit(Op::kAnd, {all_pass, operands[0]}) : operands[0];
        if (iteration + 1 == iterations) break;
      } else if (op == Op::kStore) {
        variables[operands[0].bits()] = operands[1];
      } else if (op == Op::kLoad) {
        Value& held = variables[operands[0].bits()];
        if (!held) held = builder_.Load(operands[0]);
        copies_[inst] = held;
      } else {
        const Value copy = builder_.Emit(Wrapping(op), function_[inst].type, operands);
        copies_[inst] = copy;
      }
    }
  }
  return all_pass;
}

void Unroller::Unroll() {
  const int iterations = insts_.size() <= kShortLoop ? 8 : 4;
  builder_.MoveBefore(loop_);
  builder_.Within(function_.first_block(builder_.Loop(Flags::kDontUnroll)), [&] {
    builder_.Emit(Op::kBreakUnless, {EmitTests(iterations)});
    for (int iteration = 0; iteration < iterations; ++iteration) {
      for (const ir::BlockId block : function_.blocks(loop_)) {
        ir::CloneBlock(builder_, function_, block, copies_);
      }
      function_.Remove(copies_[test_].inst());
    }
  });
  function_.SetFlags(loop_, Without(function_[loop_].flags, Flags::kUnroll) | Flags::kDontUnroll);
}

}  // namespace

void UnrollStridedLoops(ir::Module& module) {
  for (const FunctionId id : module.functions) {
    if (module[id].MayUse({Op::kBreakUnless})) Unroller(module, module[id]).Run();
  }
}

}  // namespace refract::passes
