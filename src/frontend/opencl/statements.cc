#include <clang/AST/Attr.h>

#include "base/concat.h"
#include "base/limits.h"
#include "frontend/opencl/emit/operators.h"
#include "frontend/opencl/function_lowering.h"
#include "frontend/opencl/syntax_walk.h"
#include "ir/analysis.h"

namespace refract::opencl {
namespace {

using clang::Stmt;
using llvm::cast;
using llvm::dyn_cast;

ir::Flags LoopHints(const clang::AttributedStmt& statement) {
  for (const clang::Attr* attribute : statement.getAttrs()) {
    if (const auto* unroll = llvm::dyn_cast<clang::OpenCLUnrollHintAttr>(attribute)) {
      return unroll->getUnrollHint() == 1 ? ir::Flags::kDontUnroll : ir::Flags::kUnroll;
    }
    const auto* hint = llvm::dyn_cast<clang::LoopHintAttr>(attribute);
    if (hint != nullptr && (hint->getOption() == clang::LoopHintAttr::Unroll ||
                            hint->getOption() == clang::LoopHintAttr::UnrollCount)) {
      return hint->getState() == clang::LoopHintAttr::Disable ? ir::Flags::kDontUnroll
                                                              : ir::Flags::kUnroll;
    }
  }
  return ir::Flags::kNone;
}

// Returns the N of `#pragma unroll N` or of `opencl_unroll_hint(N)`, or 0.
uint32_t UnrollCount(const clang::AttributedStmt& statement, const clang::ASTContext& context) {
  for (const clang::Attr* attribute : statement.getAttrs()) {
    if (const auto* unroll = llvm::dyn_cast<clang::OpenCLUnrollHintAttr>(attribute)) {
      return unroll->getUnrollHint();
    }
    const auto* hint = llvm::dyn_cast<clang::LoopHintAttr>(attribute);
    if (hint != nullptr && hint->getOption() == clang::LoopHintAttr::UnrollCount) {
      const auto count = hint->getValue()->getIntegerConstantExpr(context);
      return count ? static_cast<uint32_t>(count->getLimitedValue(INT32_MAX)) : 0;
    }
  }
  return 0;
}

// Whether the statement always ends in a break, continue, return or goto. It may return false when
// it is unsure.
bool EndsInJump(const Stmt* statement) {
  while (const auto* compound = llvm::dyn_cast_or_null<clang::CompoundStmt>(statement)) {
    statement = compound->body_back();
  }
  if (const auto* branch = llvm::dyn_cast_or_null<clang::IfStmt>(statement)) {
    return EndsInJump(branch->getThen()) && EndsInJump(branch->getElse());
  }
  return llvm::isa_and_nonnull<clang::BreakStmt, clang::ContinueStmt, clang::ReturnStmt,
                               clang::GotoStmt>(statement);
}

}  // namespace

FunctionLowering::Visit::Visit(FunctionLowering& lowering, const Stmt& node)
    : lowering_(lowering),
      outer_span_(lowering.builder_.span()),
      passes_value_on_(llvm::isa<clang::DeclRefExpr, clang::CastExpr>(node)) {
  const auto* expr = dyn_cast<clang::Expr>(&node);
  const Span span =
      lowering.unit_.SpanOf(expr != nullptr ? expr->getExprLoc() : node.getBeginLoc());
  if (span) lowering.builder_.SetSpan(span);
  RequireWithin(++lowering.depth_, clang_limits::kMaxLoweringDepth,
                "statements and expressions nest deeper", lowering.builder_.span());
}

FunctionLowering::Visit::~Visit() {
  std::vector<ir::ConstantUse>& uses = lowering_.module_.constant_uses;
  if (passes_value_on_ && !uses.empty() && uses.back().span == lowering_.builder_.span()) {
    uses.back().span = outer_span_;
  }
  --lowering_.depth_;
  lowering_.builder_.SetSpan(outer_span_);
}

FunctionLowering::FunctionLowering(Program& program, const clang::FunctionDecl& definition,
                                   ir::Function& function)
    : program_(program),
      module_(program.module()),
      definition_(definition),
      unit_(program.linker().UnitOf(definition)),
      function_(function),
      builder_(module_, function),
      usage_(AnalyzeUsage(*definition.getBody())),
      float_flags_(program.options().may_reassociate ? ir::Flags::kNone : ir::Flags::kPrecise) {}

void FunctionLowering::Lower() {
  builder_.SetSpan(function_.span);
  if (usage_.has_jumps) {
    gotos_.emplace(builder_, builder_.Named("jump", Variable(ir::kU32, builder_.U32(0))));
  }
  for (unsigned index = 0; index < definition_.getNumParams(); ++index) {
    Bind(*definition_.getParamDecl(index), function_.parameters[index]);
  }
  Statement(definition_.getBody());
  if (gotos_) gotos_->Structure();

  // C lets a function run off its end, as long as the caller ignores the result.
  if (function_.result_type != ir::kVoid && ir::ReachesEnd(function_, ir::Function::body())) {
    builder_.MoveToEnd(ir::Function::body());
    builder_.Emit(Op::kReturn, {module_.Zero(function_.result_type)});
  }
  RemoveUnusedConversions(function_);
}

void FunctionLowering::Unsupported(std::string_view what) const {
  Refuse(builder_.span(), Concat(what, " is not supported"));
}

template <typename Emit>
void FunctionLowering::Inside(Construct construct, Emit emit) {
  constructs_.push_back(construct);
  emit();
  constructs_.pop_back();
}

void FunctionLowering::Statement(const Stmt* statement, ir::Flags loop_hints) {
  // Skip unreachable code, unless the function has labels: then a goto may still reach it.
  if (statement == nullptr || (!gotos_ && function_.IsTerminated(builder_.position().block)))
    return;
  if (const auto* expr = dyn_cast<clang::Expr>(statement)) return Discard(expr);
  const Visit visit(*this, *statement);
  switch (statement->getStmtClass()) {
    case Stmt::NullStmtClass:
      return;
    case Stmt::CompoundStmtClass:
      for (const Stmt* child : statement->children()) Statement(child);
      return;
    case Stmt::DeclStmtClass:
      for (const clang::Decl* declaration : cast<clang::DeclStmt>(statement)->decls()) {
        if (const auto* variable = dyn_cast<clang::VarDecl>(declaration)) Declare(*variable);
      }
      return;
    case Stmt::AttributedStmtClass: {
      const auto& attributed = *cast<clang::AttributedStmt>(statement);
      Statement(attributed.getSubStmt(), LoopHints(attributed));
      // A loop is the last instruction that its statement adds to the block.
      const InstId last = function_[builder_.position().block].last;
      const uint32_t count = UnrollCount(attributed, definition_.getASTContext());
      if (count > 1 && function_.Is(last, Op::kLoop)) function_.SetUnrollCount(last, count);
      return;
    }
    case Stmt::IfStmtClass:
      return If(*cast<clang::IfStmt>(statement));
    case Stmt::ForStmtClass: {
      const auto& loop = *cast<clang::ForStmt>(statement);
      Statement(loop.getInit());
      return Loop(loop.getCond(), loop.getBody(), loop.getInc(), loop_hints);
    }
    case Stmt::WhileStmtClass: {
      const auto& loop = *cast<clang::WhileStmt>(statement);
      return Loop(loop.getCond(), loop.getBody(), nullptr, loop_hints);
    }
    case Stmt::DoStmtClass:
      return DoWhile(*cast<clang::DoStmt>(statement), loop_hints);
    case Stmt::SwitchStmtClass:
      return Switch(*cast<clang::SwitchStmt>(statement));
    case Stmt::CaseStmtClass:
    case Stmt::DefaultStmtClass:
      gotos_->Mark(LabelFor(statement));
      return Statement(cast<clang::SwitchCase>(statement)->getSubStmt());
    case Stmt::LabelStmtClass:
      gotos_->Mark(LabelFor(cast<clang::LabelStmt>(statement)->getDecl()));
      return Statement(cast<clang::LabelStmt>(statement)->getSubStmt());
    case Stmt::GotoStmtClass:
      return Goto(LabelFor(cast<clang::GotoStmt>(statement)->getLabel()));
    case Stmt::BreakStmtClass:
      return Break();
    case Stmt::ContinueStmtClass:
      return Continue();
    case Stmt::ReturnStmtClass:
      return Return(cast<clang::ReturnStmt>(statement)->getRetValue());
    case Stmt::GCCAsmStmtClass:
      Unsupported("inline assembly");
    default:
      Unsupported("this kind of statement");
  }
}

void FunctionLowering::If(const clang::IfStmt& statement) {
  const Value condition = Truth(*statement.getCond());
  if (module_.IsKnown(condition) && !gotos_) {
    return Statement(module_.IsZero(condition) ? statement.getElse() : statement.getThen());
  }
  const ir::InstId inst = builder_.If(condition);
  builder_.Within(function_.first_block(inst), [&] { Statement(statement.getThen()); });
  builder_.Within(function_.second_block(inst), [&] { Statement(statement.getElse()); });
}

void FunctionLowering::Loop(const clang::Expr* condition, const Stmt* body, const clang::Expr* step,
                            ir::Flags hints) {
  const ir::InstId loop = builder_.Loop(hints);
  builder_.Within(function_.first_block(loop), [&] {
    if (condition != nullptr) BreakUnless(*condition);
    Inside({Construct::kLoop}, [&] { Statement(body); });
  });
  builder_.Within(function_.second_block(loop),
                  [&] { Inside({Construct::kLoopHeader}, [&] { Discard(step); }); });
}

void FunctionLowering::DoWhile(const clang::DoStmt& statement, ir::Flags hints) {
  // Macros often wrap their statements in `do { } while (0)`, which needs no loop.
  const auto* literal = dyn_cast<clang::IntegerLiteral>(statement.getCond()->IgnoreParenCasts());
  if (literal != nullptr && literal->getValue().isZero() &&
      !Contains<clang::BreakStmt, clang::ContinueStmt>(statement.getBody())) {
    return Statement(statement.getBody());
  }
  const ir::InstId loop = builder_.Loop(hints);
  builder_.Within(function_.first_block(loop),
                  [&] { Inside({Construct::kLoop}, [&] { Statement(statement.getBody()); }); });
  builder_.Within(function_.second_block(loop), [&] { BreakUnless(*statement.getCond()); });
}

void FunctionLowering::BreakUnless(const clang::Expr& condition) {
  Inside({Construct::kLoopHeader}, [&] {
    const Value truth = Truth(condition);
    if (truth != module_.Bool(true)) builder_.Emit(Op::kBreakUnless, {truth});
  });
}

// The IR's cases never fall through, so arms that fall into each other share one case.
void FunctionLowering::Switch(const clang::SwitchStmt& statement) {
  const Value selector = ValueOf(*statement.getCond());
  Budget range_values(clang_limits::kMaxSwitchValues, "this switch's case ranges hold more values");
  if (!IsStructured(statement)) return SwitchWithGotos(statement, selector, range_values);

  std::vector<Arm> arms;
  for (const Stmt* child : StatementsOf(statement)) {
    if (llvm::isa<clang::SwitchCase>(child)) arms.emplace_back();
    while (const auto* label = dyn_cast<clang::SwitchCase>(child)) {
      llvm::append_range(arms.back().labels,
                         CaseLabels(*label, builder_.TypeOf(selector), range_values));
      arms.back().is_default |= llvm::isa<clang::DefaultStmt>(label);
      child = label->getSubStmt();
    }
    arms.back().statements.push_back(child);
  }

  const ir::InstId inst = builder_.Switch(selector);
  for (size_t first = 0, end = 0; first < arms.size(); first = end) {
    Arm all;
    do {
      llvm::append_range(all.labels, arms[end].labels);
      all.is_default |= arms[end].is_default;
      ++end;
    } while (end < arms.size() && llvm::none_of(arms[end - 1].statements, EndsInJump));
    const ir::BlockId block = builder_.AddCase(inst, all.labels, all.is_default);
    builder_.Within(block, [&] { FallThroughArms({&arms[first], end - first}, selector); });
    if (const ir::InstId last = function_[block].last; function_.Is(last, Op::kBreak)) {
      function_.Remove(last);
    }
  }
  if (llvm::none_of(arms, [](const Arm& arm) { return arm.is_default; })) {
    builder_.AddCase(inst, {}, /*is_default=*/true);
  }
}

// Emits arms that fall into each other, given that the selector picks one of them. Each arm runs if
// the selector picks that arm or an earlier one.
void FunctionLowering::FallThroughArms(std::span<const Arm> arms, Value selector) {
  const auto or_picks = [&](Value picked, const Arm& arm) {
    for (const Value label : arm.labels) {
      const Value equal = builder_.Emit(Op::kEq, {selector, label});
      picked = picked ? builder_.Emit(Op::kOr, {picked, equal}) : equal;
    }
    return picked;
  };
  const auto run = [&](const Arm& arm) {
    Inside({Construct::kSwitch}, [&] {
      for (const Stmt* statement : arm.statements) Statement(statement);
    });
  };

  Value entered;
  for (; arms.size() > 1; arms = arms.subspan(1)) {
    if (arms.front().is_default) {
      Value later;
      for (const Arm& arm : arms.subspan(1)) later = or_picks(later, arm);
      entered = Invert(builder_, later);
    } else {
      entered = or_picks(entered, arms.front());
    }
    builder_.IfThen(entered, [&] { run(arms.front()); });
  }
  run(arms.front());
}

// Lowers a switch whose labels are inside other statements, as in Duff's device. Each case of the
// IR's switch is just a goto to its label.
void FunctionLowering::SwitchWithGotos(const clang::SwitchStmt& statement, Value selector,
                                       Budget& range_values) {
  std::vector<const clang::SwitchCase*> labels;
  for (const auto* label = statement.getSwitchCaseList(); label != nullptr;
       label = label->getNextSwitchCase()) {
    labels.push_back(label);
  }
  const ir::Gotos::LabelId end = gotos_->AddLabel();
  ir::Gotos::LabelId otherwise = end;
  const ir::InstId inst = builder_.Switch(selector);
  for (const clang::SwitchCase* label : llvm::reverse(labels)) {
    const ir::Gotos::LabelId target = LabelFor(static_cast<const Stmt*>(label));
    if (llvm::isa<clang::DefaultStmt>(label)) otherwise = target;
    const ir::ValueList values = CaseLabels(*label, builder_.TypeOf(selector), range_values);
    if (!values.empty()) builder_.Within(builder_.AddCase(inst, values), [&] { Goto(target); });
  }
  builder_.Within(builder_.AddCase(inst, {}, /*is_default=*/true), [&] { Goto(otherwise); });
  Inside({Construct::kSwitch, end}, [&] { Statement(statement.getBody()); });
  gotos_->Mark(end);
}

ir::ValueList FunctionLowering::CaseLabels(const clang::SwitchCase& label, ir::TypeId type,
                                           Budget& range_values) {
  const auto* values = dyn_cast<clang::CaseStmt>(&label);
  if (values == nullptr) return {};
  const Visit visit(*this, label);
  const auto bits_of = [&](const clang::Expr* bound) {
    return bound->EvaluateKnownConstInt(unit_.context()).extOrTrunc(64).getZExtValue();
  };
  const uint64_t first = bits_of(values->getLHS());
  const uint64_t extent = values->caseStmtIsGNURange() ? bits_of(values->getRHS()) - first : 0;
  if (extent >= clang_limits::kMaxCaseRange) {
    Unsupported(
        Concat("a case range that is empty or over the limit of ", clang_limits::kMaxCaseRange));
  }
  if (values->caseStmtIsGNURange()) range_values.Spend(extent + 1, builder_.span());
  ir::ValueList labels;
  for (uint64_t step = 0; step <= extent; ++step)
    labels.push_back(module_.Bits(type, first + step));
  return labels;
}

// Emits a jump that leaves `constructs_[outermost]` and every construct inside it.
template <typename Emit>
void FunctionLowering::Leave(size_t outermost, Emit emit) {
  for (const Construct& construct : std::span(constructs_).subspan(outermost)) {
    if (construct.kind == Construct::kLoopHeader) {
      Unsupported("jumping out of a loop's condition or step");
    }
  }
  // In a statement expression, the rest of the outer expression is emitted after this jump. Nothing
  // may follow a terminator in its block, so the jump gets a block of its own.
  if (builder_.position().block == expression_block_) {
    builder_.IfThen(module_.Bool(true), emit);
  } else {
    emit();
  }
}

void FunctionLowering::Break() {
  if (const ir::Gotos::LabelId end = constructs_.back().end) return Goto(end);
  Leave(constructs_.size() - 1, [&] { builder_.Emit(Op::kBreak); });
}

void FunctionLowering::Continue() {
  size_t loop = constructs_.size() - 1;
  while (constructs_[loop].kind == Construct::kSwitch) --loop;
  Leave(loop, [&] { builder_.Emit(Op::kContinue); });
}

void FunctionLowering::Return(const clang::Expr* value) {
  ir::ValueList result;
  if (function_.result_type == ir::kVoid) {
    Discard(value);
  } else {
    result.push_back(value != nullptr ? Cast(builder_, function_.result_type, ValueOf(*value))
                                      : module_.Zero(function_.result_type));
  }
  Leave(0, [&] { builder_.Emit(Op::kReturn, result); });
}

void FunctionLowering::Goto(ir::Gotos::LabelId label) {
  Leave(0, [&] { gotos_->Goto(label); });
}

ir::Gotos::LabelId FunctionLowering::LabelFor(const void* node) {
  ir::Gotos::LabelId& label = labels_[node];
  if (!label) label = gotos_->AddLabel();
  return label;
}

Value FunctionLowering::StatementExpression(const clang::StmtExpr& expr) {
  const ir::BlockId outer = std::exchange(expression_block_, builder_.position().block);
  const clang::CompoundStmt& body = *expr.getSubStmt();
  const Stmt* last = expr.getType()->isVoidType() ? nullptr : body.body_back();
  for (const Stmt* statement : body.body()) {
    if (statement != last) Statement(statement);
  }
  Value result;
  if (last != nullptr) {
    while (const auto* label = dyn_cast<clang::LabelStmt>(last)) {
      gotos_->Mark(LabelFor(label->getDecl()));
      last = label->getSubStmt();
    }
    if (!llvm::isa<clang::Expr>(last)) Unsupported("this ending of a statement expression");
    result = ValueOf(*cast<clang::Expr>(last));
  }
  expression_block_ = outer;
  return result;
}

}  // namespace refract::opencl
