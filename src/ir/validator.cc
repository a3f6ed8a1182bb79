#include "ir/validator.h"

#include <algorithm>
#include <vector>

#include "base/concat.h"
#include "base/sort.h"
#include "ir/analysis.h"
#include "ir/op_table.h"
#include "ir/text/text.h"
#include "ir/typing.h"

namespace refract::ir {
namespace {

constexpr OpSet kExits = {Op::kYield, Op::kBreak, Op::kBreakUnless, Op::kContinue, Op::kReturn};

class Validator {
 public:
  explicit Validator(Module& module) : module_(module) {}

  std::string Run();

 private:
  // Records `fault` if the condition is false and there is no earlier fault. Returns the condition.
  bool Require(bool condition, std::string_view fault) {
    if (!condition && fault_.empty()) fault_ = fault;
    return condition;
  }

  void CheckGlobal(const Global& global);
  void CheckFunction();
  // Leaves the block's values visible; the caller ends their scope.
  void CheckBlock(BlockId block);
  void CheckScope(BlockId block);
  void EndScope(BlockId block);
  void CheckInst(InstId inst);
  void CheckOperand(Value value);
  void CheckIf(InstId inst);
  void CheckLoop(InstId inst);
  void CheckSwitch(InstId inst);
  void CheckExit(InstId inst);

  Module& module_;
  const Function* function_ = nullptr;
  IdMap<FunctionId, bool> callable_;
  IdMap<GlobalId, bool> listed_;
  IdMap<InstId, bool> visible_;
  // For a loop, the first instruction of its body that may continue.
  IdMap<InstId, InstId> first_continue_;
  std::string fault_;
};

std::string Validator::Run() {
  for (const FunctionId id : module_.functions) callable_[id] = true;
  for (const GlobalId id : module_.globals) listed_[id] = true;
  for (const EntryPoint& entry : module_.entry_points) {
    Require(callable_.Get(entry.function), "an entry point's function is missing or shared");
    Require(module_[entry.function].result_type == kVoid, "an entry point returns a value");
    callable_[entry.function] = false;
    for (const Argument& argument : entry.arguments) {
      const InstId parameter = argument.value.inst();
      Require(!parameter || std::ranges::count(module_[entry.function].parameters, parameter) == 1,
              "an entry point's argument is not one of its parameters");
    }
  }
  for (const GlobalId id : module_.globals) {
    if (!fault_.empty()) return fault_;
    CheckGlobal(module_[id]);
    if (!fault_.empty()) return Concat("@", module_.names[module_[id].name], ": ", fault_);
  }
  for (const FunctionId id : module_.functions) {
    if (!fault_.empty()) return fault_;
    function_ = &module_[id];
    CheckFunction();
    if (!fault_.empty()) return Concat(fault_, '\n', Print(module_, id));
  }
  return fault_;
}

void Validator::CheckGlobal(const Global& global) {
  const Type type = module_.types[global.type];
  Require(type.is_pointer() && type.space != Space::kFunction,
          "its type is not a pointer to module-scope memory");
  if (global.initializer &&
      Require(!global.initializer.inst(), "its initializer is not a constant")) {
    Require(module_.TypeOf(global.initializer) == type.element, "its initializer has another type");
  }
}

void Validator::CheckFunction() {
  visible_.Clear();
  first_continue_.Clear();
  for (const InstId parameter : function_->parameters) {
    Require(function_->op(parameter) == Op::kParameter, "a removed parameter is still listed");
    visible_[parameter] = true;
  }
  CheckBlock(Function::body());
  // Even if a front end knows that the end is never reached, it must say so with `unreachable`.
  Require(function_->result_type == kVoid || !ReachesEnd(*function_, Function::body()),
          "the function can end without returning a value");
}

void Validator::CheckBlock(BlockId block) {
  for (const InstId inst : function_->Insts(block)) {
    if (!fault_.empty()) return;
    CheckInst(inst);
    if (!fault_.empty() && !function_->first_block(inst)) {
      const std::string_view name = module_.names[function_->name_of(inst)];
      Append(fault_, " (at '", Info(function_->op(inst)).name, "'", name.empty() ? "" : " %", name,
             ")");
    }
    visible_[inst] = true;
  }
}

void Validator::CheckScope(BlockId block) {
  CheckBlock(block);
  EndScope(block);
}

void Validator::EndScope(BlockId block) {
  for (const InstId inst : function_->Insts(block)) visible_[inst] = false;
}

void Validator::CheckInst(InstId inst) {
  const Inst record = (*function_)[inst];
  const ValueList operands = function_->operands(inst);
  for (const Value operand : operands) {
    Require(operand || kTextureOps.Has(record.op), "an operand is absent");
    CheckOperand(operand);
  }
  if (!fault_.empty()) return;
  const TypeId type = ResultType(module_, function_, record.op, operands, record.type);
  if (!type) {
    fault_ = Concat(DescribeMismatch(module_, function_, record.op, operands), " to give ",
                    PrintType(module_, record.type));
  } else if (type != record.type) {
    fault_ = Concat("the result is ", PrintType(module_, type), ", not ",
                    PrintType(module_, record.type));
  }
  if (!fault_.empty()) return;
  Require(record.op != Op::kAndThen && record.op != Op::kOrElse,
          "a function short-circuits with 'if'");
  Require(!kTerminators.Has(record.op) || !function_->next(inst), "something follows a terminator");
  switch (record.op) {
    case Op::kIf:
      return CheckIf(inst);
    case Op::kLoop:
      return CheckLoop(inst);
    case Op::kSwitch:
      return CheckSwitch(inst);
    default:
      Require(!function_->first_block(inst), "only if, loop and switch own blocks");
      if (kExits.Has(record.op)) CheckExit(inst);
  }
}

void Validator::CheckOperand(Value value) {
  if (value.inst()) Require(visible_.Get(value.inst()), "an operand is not visible here");
  if (value.global()) Require(listed_.Get(value.global()), "a global is not in the module's list");
  if (value.function())
    Require(callable_.Get(value.function()),
            "the callee is an entry point, or not in the module's list");
}

void Validator::CheckIf(InstId inst) {
  if (!Require(function_->blocks(inst).size() == 2, "an if has two blocks")) return;
  for (const BlockId block : function_->blocks(inst)) {
    CheckScope(block);
    Require((*function_)[inst].type == kVoid || function_->IsTerminated(block) ||
                !ReachesEnd(*function_, block),
            "a block of an if with a result does not yield");
  }
}

void Validator::CheckLoop(InstId inst) {
  if (!Require(function_->blocks(inst).size() == 2, "a loop has two blocks")) return;
  CheckBlock(function_->first_block(inst));
  for (InstId skipped = first_continue_.Get(inst); skipped; skipped = function_->next(skipped)) {
    visible_[skipped] = false;
  }
  CheckScope(function_->second_block(inst));
  EndScope(function_->first_block(inst));
}

void Validator::CheckSwitch(InstId inst) {
  const TypeId selector = module_.TypeOf(*function_, function_->operand(inst, 0));
  std::vector<uint32_t> labels;
  uint32_t defaults = 0;
  for (const BlockId block : function_->blocks(inst)) {
    const Block record = (*function_)[block];
    defaults += record.is_default ? 1 : 0;
    Require(record.is_default || record.label_count != 0, "a case has no label");
    for (const Value label : function_->labels(block)) {
      Require(module_.IsKnown(label) && module_.TypeOf(label) == selector,
              "a label is not a constant of the selector's type");
      labels.push_back(label.bits());
    }
    CheckScope(block);
  }
  Sort(labels);
  Require(std::ranges::adjacent_find(labels) == labels.end(), "two cases have the same label");
  Require(defaults == 1, "a switch has exactly one default");
}

void Validator::CheckExit(InstId inst) {
  const Function& function = *function_;
  const Op op = function.op(inst);
  const InstId owner = function[function.parent(inst)].owner;
  const TypeId given = function[inst].operand_count == 0
                           ? kVoid
                           : module_.TypeOf(function, function.operand(inst, 0));
  if (op == Op::kYield) {
    Require(owner && function.op(owner) == Op::kIf && function[owner].type == given,
            "it does not end a block of an if with that result");
    return;
  }
  if (op == Op::kBreakUnless) {
    Require(owner && function.op(owner) == Op::kLoop &&
                (function.parent(inst) == function.first_block(owner) || !function.next(inst)),
            "it is neither directly in a loop's body nor last in its continuing block");
    return;
  }
  if (op == Op::kReturn) Require(given == function.result_type, "it returns the wrong type");
  // Walk outwards to the loop or switch that the instruction leaves.
  InstId inner = inst;
  for (InstId outer = owner; outer; inner = outer, outer = function[function.parent(outer)].owner) {
    if (function.op(outer) == Op::kSwitch && op == Op::kBreak) return;
    if (function.op(outer) != Op::kLoop) continue;
    Require(function.parent(inner) == function.first_block(outer), "it leaves a continuing block");
    if (op == Op::kContinue && !first_continue_.Get(outer)) first_continue_[outer] = inner;
    if (op != Op::kReturn) return;
  }
  Require(op == Op::kReturn, "there is nothing for it to leave");
}

}  // namespace

std::string Validate(Module& module) { return Validator(module).Run(); }

}  // namespace refract::ir
