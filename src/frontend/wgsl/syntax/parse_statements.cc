#include "base/budget.h"
#include "base/concat.h"
#include "base/work.h"
#include "frontend/wgsl/scoped_value.h"
#include "frontend/wgsl/syntax/parser.h"

namespace refract::wgsl {
namespace {

using enum TokenKind;

// Links statements in the order in which they are appended.
class Chain {
 public:
  explicit Chain(Ast& ast) : ast_(ast) {}

  void Append(StatementId id) {
    (last_ ? ast_.statements[last_].next : first_) = id;
    last_ = id;
  }
  StatementId first() const { return first_; }

 private:
  Ast& ast_;
  StatementId first_, last_;
};

}  // namespace

void Parser::CheckStatementDepth() const {
  RequireWithin(statement_depth_, wgsl_limits::kMaxNesting,
                "blocks and 'else if' clauses nest deeper", token_->span);
}

StatementId Parser::ParseBlock(BlockKind kind, StatementId* continuing) {
  const Scopes::Scope scope(scopes_);
  return ParseBlockInScope(kind, continuing);
}

StatementId Parser::ParseBlockInScope(BlockKind kind, StatementId* continuing) {
  const ScopedValue depth(statement_depth_, statement_depth_ + 1);
  CheckStatementDepth();
  const Attributes attributes = ParseAttributes();
  Attach(attributes, Place::kCompoundStatement);
  return Filtered(attributes, [&] {
    const Span span = token_->span;
    Expect(kLeftBrace);
    const StatementId body = ParseStatementList(kind, continuing);
    Expect(kRightBrace);
    return ast_.statements.Add({.kind = StatementKind::kBlock, .span = span, .body = body});
  });
}

StatementId Parser::ParseStatementList(BlockKind kind, StatementId* continuing) {
  Chain statements(ast_);
  const Scopes::Scope scope(lingering_);
  ConditionalId previous;
  while (!At(kRightBrace) && !At(kEnd) && !At(kFn)) {
    if (Accept(kSemicolon)) continue;
    CountWork(steps_++);
    const Token* const first = token_;
    try {
      Removable(previous, [&] {
        if (previous && At(kLeftBrace)) MarkConditionalBlock();
        if (AtConditionalBlock()) {
          for (StatementId id = ParseConditionalBlock(); id; id = ast_[id].next)
            statements.Append(id);
        } else if (kind == BlockKind::kLoopBody && Accept(kContinuing)) {
          *continuing = ParseBlock(BlockKind::kContinuing);
          if (!At(kRightBrace) && !outline_)
            Fail(token_->span, "'continuing' must come last in its loop");
        } else {
          statements.Append(ParseStatement(kind));
        }
      });
    } catch (const SyntaxError&) {
      SkipStatement(first);
      if (At(kEnd)) throw;
    }
  }
  return statements.first();
}

StatementId Parser::ParseStatement(BlockKind block) {
  Statement statement = {.span = token_->span};
  switch (token_->kind) {
    case kAt:
    case kLeftBrace:
    case kIf:
    case kSwitch:
    case kLoop:
    case kFor:
    case kWhile: {
      const Attributes attributes = ParseAttributes();
      Attach(attributes, Place::kCompoundStatement);
      return Filtered(attributes, [&] { return ParseCompoundStatement(); });
    }
    case kReturn:
      ++token_;
      statement.kind = StatementKind::kReturn;
      if (!At(kSemicolon)) statement.value = ParseExpression();
      break;
    case kBreak:
      ++token_;
      statement.kind = Accept(kIf) ? StatementKind::kBreakIf : StatementKind::kBreak;
      if (statement.kind == StatementKind::kBreakIf) statement.value = ParseExpression();
      break;
    case kContinue:
      ++token_;
      statement.kind = StatementKind::kContinue;
      break;
    case kDiscard:
      ++token_;
      statement.kind = StatementKind::kDiscard;
      break;
    case kConstAssert:
      ++token_;
      statement.kind = StatementKind::kAssert;
      statement.value = ParseExpression();
      break;
    case kContinuing:
      Fail(statement.span, "'continuing' must be directly in the body of a 'loop'");
    default: {
      const StatementId simple = ParseSimpleStatement(/*may_declare=*/true);
      Expect(kSemicolon);
      return simple;
    }
  }
  Expect(kSemicolon);
  if (statement.kind == StatementKind::kBreakIf && !outline_ &&
      (block != BlockKind::kContinuing || !At(kRightBrace))) {
    diagnostics_.Error(DiagnosticCode::kSyntax, statement.span,
                       "'break if' must come last in a 'continuing' block");
  }
  return ast_.statements.Add(statement);
}

StatementId Parser::ParseCompoundStatement() {
  Statement loop = {.span = token_->span};
  switch (token_->kind) {
    case kLeftBrace:
      return ParseBlock();
    case kIf:
      return ParseIf();
    case kSwitch:
      return ParseSwitch();
    case kFor:
      return ParseFor();
    case kLoop:
      ++token_;
      loop.kind = StatementKind::kLoop;
      loop.body = ParseBlock(BlockKind::kLoopBody, &loop.other);
      return ast_.statements.Add(loop);
    case kWhile:
      ++token_;
      loop.kind = StatementKind::kFor;
      loop.value = ParseExpression();
      loop.body = ParseBlock();
      return ast_.statements.Add(loop);
    default:
      FailExpected("a block, a branch or a loop after the attribute");
  }
}

// Parses a statement of a kind that may also stand in the header of a `for`.
StatementId Parser::ParseSimpleStatement(bool may_declare) {
  if (!may_declare || !(At(kVar) || At(kLet) || At(kConst))) return ParseUpdateOrCall();
  const Span span = token_->span;
  const VariableId variable = ParseVariable({}, /*is_global=*/false);
  DeclareLocal(variable);
  return ast_.statements.Add(
      {.kind = StatementKind::kVariable, .span = span, .variable = variable});
}

StatementId Parser::ParseUpdateOrCall() {
  Statement statement = {.span = token_->span};
  if (Accept(kUnderscore)) {
    Expect(kAssign);
    statement.kind = StatementKind::kPhony;
    statement.value = ParseExpression();
    return ast_.statements.Add(statement);
  }
  const bool starts_with_name = At(kIdentifier);
  if (At(kPlusPlus) || At(kMinusMinus)) {
    Fail(token_->span, Concat("'", Spelling(token_->kind), "' goes after the variable"));
  }
  if (!starts_with_name && !At(kLeftParen) && !At(kStar) && !At(kAnd)) FailExpected("a statement");
  statement.target = ParseUnary();
  statement.op = token_->kind;
  if (At(kAssign) || IsCompoundAssignment(statement.op)) {
    if (!At(kAssign)) statement.op = OperatorOf(statement.op);
    ++token_;
    statement.kind = StatementKind::kAssign;
    statement.value = ParseExpression();
  } else if (Accept(kPlusPlus) || Accept(kMinusMinus)) {
    statement.kind = StatementKind::kIncrement;
  } else if (starts_with_name && ast_[statement.target].kind == ExpressionKind::kCall) {
    statement.kind = StatementKind::kCall;
    statement.value = std::exchange(statement.target, {});
  } else if (At(kIdentifier) && ast_[statement.target].kind == ExpressionKind::kName) {
    FailTypeFirst("var ", ast_[statement.target].span);
  } else {
    FailExpected("an assignment or a call");
  }
  return ast_.statements.Add(statement);
}

StatementId Parser::ParseIf() {
  Statement statement = {.kind = StatementKind::kIf, .span = token_++->span};
  statement.value = ParseExpression();
  statement.body = ParseBlock();
  if (Accept(kElse)) {
    if (At(kIf)) {
      const ScopedValue depth(statement_depth_, statement_depth_ + 1);
      statement.other = ParseIf();
    } else {
      statement.other = ParseBlock();
    }
  }
  return ast_.statements.Add(statement);
}

StatementId Parser::ParseSwitch() {
  Statement statement = {.kind = StatementKind::kSwitch, .span = token_++->span};
  statement.value = ParseExpression();
  const Attributes attributes = ParseAttributes();
  Attach(attributes, Place::kCompoundStatement);
  statement.body = Filtered(attributes, [&] {
    Expect(kLeftBrace);
    Chain cases(ast_);
    for (ConditionalId previous; !Accept(kRightBrace);) {
      Removable(previous, [&] { cases.Append(ParseCase()); });
    }
    return cases.first();
  });
  return ast_.statements.Add(statement);
}

StatementId Parser::ParseCase() {
  Statement statement = {.kind = StatementKind::kCase, .span = token_->span};
  const size_t start = pending_.size();
  if (Accept(kDefault)) {
    pending_.emplace_back();
  } else if (Accept(kCase)) {
    do {
      const ExpressionId selector = Accept(kDefault) ? ExpressionId() : ParseExpression();
      pending_.push_back(selector);
    } while (Accept(kComma) && !At(kColon) && !At(kLeftBrace) && !At(kAt));
  } else {
    FailExpected("'case' or 'default'");
  }
  statement.selectors = EndList(start);
  Accept(kColon);
  statement.body = ParseBlock();
  return ast_.statements.Add(statement);
}

StatementId Parser::ParseFor() {
  const Scopes::Scope scope(scopes_);
  Statement statement = {.kind = StatementKind::kFor, .span = token_++->span};
  const auto parse_clause = [&](StatementId& clause, bool may_declare) {
    ConditionalId previous;
    Removable(previous, [&] { clause = ParseSimpleStatement(may_declare); });
  };
  Expect(kLeftParen);
  if (!At(kSemicolon)) parse_clause(statement.initializer, /*may_declare=*/true);
  Expect(kSemicolon);
  if (!At(kSemicolon)) statement.value = ParseExpression();
  Expect(kSemicolon);
  if (!At(kRightParen)) parse_clause(statement.other, /*may_declare=*/false);
  Expect(kRightParen);
  statement.body = ParseBlock();
  return ast_.statements.Add(statement);
}

}  // namespace refract::wgsl
