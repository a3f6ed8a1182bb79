#include "frontend/wgsl/check/statements.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/sort.h"
#include "frontend/wgsl/behaviors.h"
#include "frontend/wgsl/check/assignments.h"
#include "frontend/wgsl/check/calls.h"
#include "frontend/wgsl/check/entry_points.h"
#include "frontend/wgsl/check/evaluation.h"
#include "frontend/wgsl/check/expressions.h"
#include "frontend/wgsl/check/variables.h"
#include "frontend/wgsl/scoped_value.h"

namespace refract::wgsl {
namespace {

class BodyChecker {
 public:
  BodyChecker(Context& context, TypeId result, std::span<const ir::GlobalId> outputs)
      : context_(context),
        ast_(context.ast),
        builder_(*context.builder),
        function_(builder_.function()),
        result_(result),
        outputs_(outputs) {}

  void Run(const Declaration& declaration) {
    const Behaviors behaviors = Check(declaration.body);
    if (result_ == ir::kVoid || (behaviors & kNext) == 0 || has_errors_) return;
    context_.Fail(declaration.span, context_.Quote(declaration.name),
                  " can reach its end without returning a value");
  }

 private:
  // Which jumps are legal at the current statement.
  struct Surroundings {
    bool can_break = false;
    Span* first_continue = nullptr;  // Receives the current loop's first `continue`.
    bool in_continuing = false;
  };

  // A statement with an error is assumed to continue to the next statement.
  Behaviors Check(StatementId id) {
    Behaviors behaviors = kNext;
    if (id) Attempt([&] { behaviors = Dispatch(ast_[id]); });
    return behaviors;
  }

  template <typename Step>
  void Attempt(Step step) {
    has_errors_ |= !context_.Attempt(step);
  }

  Behaviors Dispatch(const Statement& statement) {
    context_.pending_constants.clear();
    switch (statement.kind) {
      case StatementKind::kBlock:
        return CheckList(statement.body);
      case StatementKind::kIf:
        return CheckIf(statement);
      case StatementKind::kSwitch:
        return CheckSwitch(statement);
      case StatementKind::kLoop:
      case StatementKind::kFor:
        return CheckLoop(statement);
      case StatementKind::kBreak:
        return CheckBreak(statement);
      case StatementKind::kBreakIf:
        return CheckBreakIf(statement);
      case StatementKind::kContinue:
        return CheckContinue(statement);
      case StatementKind::kReturn:
        return CheckReturn(statement);
      case StatementKind::kCase:
        InternalError("a case outside its switch");
      case StatementKind::kVariable:
        CheckVariable(context_, statement.variable);
        break;
      case StatementKind::kAssign:
        CheckAssignment(context_, statement);
        break;
      case StatementKind::kIncrement:
        CheckIncrement(context_, statement);
        break;
      case StatementKind::kPhony:
        CheckPhonyAssignment(context_, statement);
        break;
      case StatementKind::kCall:
        CheckCall(context_, ast_[statement.value], /*is_statement=*/true);
        break;
      case StatementKind::kAssert:
        CheckAssertion(context_, statement.value);
        break;
      case StatementKind::kDiscard:
        context_.LimitTo(Stage::kFragment, statement.span, "discard");
        context_.Emit(Op::kDiscard, ir::kVoid, {}, statement.span);
        break;
    }
    return kNext;
  }

  Behaviors CheckList(StatementId id) {
    const ScopedValue depth(context_.depth, context_.depth + 1);
    Behaviors behaviors = kNext;
    for (; id && (behaviors & kNext) != 0; id = ast_[id].next)
      behaviors = Sequence(behaviors, Check(id));
    if (id) {
      CheckUnreachable([&] {
        for (; id; id = ast_[id].next) Check(id);
      });
    }
    return behaviors;
  }

  // Unreachable code must be valid too, but its instructions are thrown away.
  template <typename Step>
  void CheckUnreachable(Step step) {
    const ir::InstId holder = builder_.If(context_.module.Bool(false));
    builder_.Within(function_.first_block(holder), step);
    function_.Remove(holder);
    context_.dropped_code = true;
  }

  Behaviors CheckWithin(ir::BlockId block, StatementId id) {
    Behaviors behaviors = kNext;
    builder_.Within(block, [&] { behaviors = Check(id); });
    return behaviors;
  }

  // An invalid condition becomes `false`, so that the blocks that it guards are still checked.
  Value CheckCondition(ExpressionId id) {
    Value condition = context_.module.Bool(false);
    Attempt([&] {
      condition = Convert(context_, CheckValue(context_, id), ir::kBool, "a condition").value;
    });
    builder_.SetSpan(ast_[id].span);
    return condition;
  }

  Behaviors CheckIf(const Statement& statement) {
    const ir::InstId inst = builder_.If(CheckCondition(statement.value));
    const Behaviors then = CheckWithin(function_.first_block(inst), statement.body);
    return then | CheckWithin(function_.second_block(inst), statement.other);
  }

  // Returns the selector followed by the values of all the cases, converted to one type.
  OperandList CheckSelectors(const Statement& statement) {
    OperandList values = {CheckValue(context_, statement.value)};
    uint32_t defaults = 0;
    for (StatementId id = statement.body; id; id = ast_[id].next) {
      for (const ExpressionId selector : ast_[ast_[id].selectors]) {
        if (selector) {
          values.push_back(CheckValue(context_, selector));
          RequireConstant(context_, values.back(), "a case's value");
        } else if (++defaults > 1) {
          context_.Fail(ast_[id].span, "this switch already has a 'default'");
        }
      }
    }
    if (defaults == 0) context_.Fail(statement.span, "a switch needs a 'default'");
    context_.RequireWithin(values.size(), wgsl_limits::kMaxCaseSelectors,
                           "this switch has more cases", statement.span);
    const auto concrete = std::find_if(values.begin(), values.end(), [](const Operand& value) {
      return value.type == ir::kI32 || value.type == ir::kU32;
    });
    const TypeId type = concrete == values.end() ? ir::kI32 : concrete->type;
    for (Operand& value : values)
      value = Convert(context_, value, type, "each value of this switch");
    return values;
  }

  void CheckDistinct(std::span<const Operand> case_values) {
    std::vector<Operand> sorted(case_values.begin(), case_values.end());
    Sort(sorted, [](const Operand& a, const Operand& b) {
      return std::pair(a.value.bits(), a.span.begin) < std::pair(b.value.bits(), b.span.begin);
    });
    for (size_t i = 1; i < sorted.size(); ++i) {
      if (sorted[i].value != sorted[i - 1].value) continue;
      context_.FailWithNote(sorted[i].span,
                            Concat("this switch already has a case for ",
                                   *context_.module.IntegerOf(sorted[i].value)),
                            sorted[i - 1].span, "it is here");
    }
  }

  Behaviors CheckSwitch(const Statement& statement) {
    const OperandList values = CheckSelectors(statement);
    CheckDistinct(std::span(values).subspan(1));
    builder_.SetSpan(values[0].span);
    const ir::InstId inst = builder_.Switch(values[0].value);
    const ScopedValue can_break(surroundings_.can_break, true);
    const Operand* next_value = &values[0] + 1;
    Behaviors behaviors = 0;
    for (StatementId id = statement.body; id; id = ast_[id].next) {
      ir::ValueList labels;
      for (const ExpressionId selector : ast_[ast_[id].selectors]) {
        if (selector) labels.push_back(next_value++->value);
      }
      const bool is_default = labels.size() != ast_[id].selectors.count;
      behaviors |= CheckWithin(builder_.AddCase(inst, labels, is_default), ast_[id].body);
    }
    return SwitchBehaviors(behaviors);
  }

  Behaviors CheckLoop(const Statement& loop) {
    Check(loop.initializer);
    builder_.SetSpan(loop.span);
    const ir::InstId inst =
        builder_.Loop(context_.safety.bound_loops ? ir::Flags::kChecked : ir::Flags::kNone);

    Span first_continue;
    const ScopedValue surroundings(surroundings_,
                                   {true, &first_continue, surroundings_.in_continuing});
    Behaviors body = kNext;
    builder_.Within(function_.first_block(inst), [&] {
      if (loop.value) builder_.Emit(Op::kBreakUnless, ir::kVoid, {CheckCondition(loop.value)});
      body = Check(loop.body) | (loop.value ? kBreaks : 0);
    });

    Behaviors continuing = kNext;
    if (loop.other) {
      if (first_continue) MarkSkippedDeclarations(loop.body, first_continue);
      surroundings_ = {.in_continuing = true};
      if (ReachesContinuing(body)) {
        continuing = CheckWithin(function_.second_block(inst), loop.other);
      } else {
        CheckUnreachable([&] { Check(loop.other); });
      }
    }
    const Behaviors behaviors = LoopBehaviors(body, continuing);
    if (behaviors != 0) return behaviors;
    if (has_errors_) return kNext;
    context_.Fail(loop.span, "this loop has no way out");
  }

  void MarkSkippedDeclarations(StatementId block, Span jump) {
    for (StatementId id = ast_[block].body; id; id = ast_[id].next) {
      if (ast_[id].variable && ast_[id].span.begin > jump.begin) {
        context_.variables[ast_[id].variable].skipped_by = jump;
      }
    }
  }

  Behaviors CheckBreak(const Statement& statement) {
    if (!surroundings_.can_break) {
      context_.Fail(statement.span,
                    surroundings_.in_continuing
                        ? "'break' cannot leave a 'continuing' block; use 'break if'"
                        : "'break' must be in a loop or a switch");
    }
    context_.Emit(Op::kBreak, ir::kVoid, {}, statement.span);
    return kBreaks;
  }

  Behaviors CheckBreakIf(const Statement& statement) {
    const Operand leaves = {ir::kBool, CheckCondition(statement.value)};
    const Span span = ast_[statement.value].span;
    context_.Emit(Op::kBreakUnless, ir::kVoid,
                  {Apply(context_, Op::kNot, ir::kBool, {leaves}, span).value}, span);
    return kBreaks | kNext;
  }

  Behaviors CheckContinue(const Statement& statement) {
    if (!surroundings_.first_continue) {
      context_.Fail(statement.span, surroundings_.in_continuing
                                        ? "'continue' cannot be used in a 'continuing' block"
                                        : "'continue' must be in a loop");
    }
    if (!*surroundings_.first_continue) *surroundings_.first_continue = statement.span;
    context_.Emit(Op::kContinue, ir::kVoid, {}, statement.span);
    return kContinues;
  }

  Behaviors CheckReturn(const Statement& statement) {
    if (surroundings_.in_continuing) {
      context_.Fail(statement.span, "'return' cannot be used in a 'continuing' block");
    }
    ir::ValueList operands;
    if (statement.value) {
      const Operand given = CheckValue(context_, statement.value);
      if (result_ == ir::kVoid)
        context_.Fail(kTypeMismatch, given.span, "this function has no return type");
      const Operand value = Convert(context_, given, result_, "the returned value");
      StoreOutputs(context_, outputs_, value);
      if (outputs_.empty()) operands.push_back(value.value);
    } else if (result_ != ir::kVoid) {
      context_.Fail(kTypeMismatch, statement.span, "this function must return a value of type ",
                    context_.Quote(result_));
    }
    context_.Emit(Op::kReturn, ir::kVoid, operands, statement.span);
    return kReturns;
  }

  Context& context_;
  const Ast& ast_;
  ir::Builder& builder_;
  ir::Function& function_;
  TypeId result_;
  std::span<const ir::GlobalId> outputs_;
  Surroundings surroundings_;
  bool has_errors_ = false;  // After an error, behaviors are guesses and are not reported on.
};

}  // namespace

void CheckBody(Context& context, const Declaration& function, TypeId result,
               std::span<const ir::GlobalId> outputs) {
  BodyChecker(context, result, outputs).Run(function);
}

}  // namespace refract::wgsl
