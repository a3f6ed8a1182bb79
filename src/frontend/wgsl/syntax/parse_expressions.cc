// WGSL does not rank every pair of operators: `a & b | c` needs parentheses. So we parse a unary
// expression first, and let the next operator decide which rule applies. Each rule's function
// therefore takes its leftmost operand, already parsed, and that operand's first token.
#include "base/budget.h"
#include "base/concat.h"
#include "base/work.h"
#include "frontend/wgsl/scoped_value.h"
#include "frontend/wgsl/syntax/parser.h"

namespace refract::wgsl {
namespace {

using enum TokenKind;

bool IsBinaryOperator(TokenKind kind) {
  return IsBetween(kind, kPlus, kShiftRight) || IsComparison(kind) || IsShortCircuit(kind);
}

bool IsUnaryOperator(TokenKind kind) {
  return kind == kMinus || kind == kMinusMinus || kind == kBang || kind == kTilde ||
         kind == kStar || kind == kAnd;
}

}  // namespace

ExpressionId Parser::ParseExpression() {
  const Token* const first = token_;
  ExpressionId left = ParseUnary();
  if (!IsBinaryOperator(token_->kind) && !At(kMinusMinus)) return left;
  if (const TokenKind op = token_->kind; IsBitwise(op)) {
    while (Accept(op)) left = AddBinary(first, left, op, ParseUnary());
  } else {
    left = ParseComparison(first, left);
    const TokenKind connective = token_->kind;
    while (IsShortCircuit(connective) && Accept(connective)) {
      const Token* const right = token_;
      left = AddBinary(first, left, connective, ParseComparison(right, ParseUnary()));
    }
  }
  if (IsBinaryOperator(token_->kind)) {
    Fail(token_->span, Concat("using '", Spelling(token_->kind), "' after '",
                              Spelling(ast_[left].token), "' needs parentheses"));
  }
  return left;
}

ExpressionId Parser::ParseComparison(const Token* first, ExpressionId left) {
  left = ParseSum(first, left);
  if (!IsComparison(token_->kind)) return left;
  const TokenKind op = TakeOperator();
  const Token* const right = token_;
  return AddBinary(first, left, op, ParseSum(right, ParseUnary()));
}

// Parses a sum, or a shift, which has the same precedence.
ExpressionId Parser::ParseSum(const Token* first, ExpressionId left) {
  if (IsShift(token_->kind)) {
    const TokenKind op = TakeOperator();
    return AddBinary(first, left, op, ParseUnary());
  }
  left = ParseProduct(first, left);
  while (At(kPlus) || At(kMinus) || At(kMinusMinus)) {
    const TokenKind op = TakeOperator();
    const Token* const right = token_;
    left = AddBinary(first, left, op, ParseProduct(right, ParseUnary()));
  }
  return left;
}

ExpressionId Parser::ParseProduct(const Token* first, ExpressionId left) {
  while (IsBetween(token_->kind, kStar, kPercent)) {
    const TokenKind op = TakeOperator();
    left = AddBinary(first, left, op, ParseUnary());
  }
  return left;
}

ExpressionId Parser::ParseUnary() {
  CountWork(steps_++);
  const ScopedValue depth(bracket_depth_, bracket_depth_ + 1);
  const Token* const first = token_;
  RequireWithin(statement_depth_ + bracket_depth_, wgsl_limits::kMaxNesting,
                "brackets, unary operators and the blocks round them nest deeper", first->span);
  if (IsUnaryOperator(first->kind)) {
    const Span span = first->span;
    const TokenKind op = TakeOperator();
    const ExpressionId operand = ParseUnary();
    return ast_.expressions.Add({.kind = ExpressionKind::kUnary,
                                 .token = op,
                                 .span = Join(span, token_[-1].span),
                                 .left = operand});
  }
  for (ExpressionId base = ParsePrimary();;) {
    Expression access = {.left = base};
    if (Accept(kPeriod)) {
      access.kind = ExpressionKind::kMember;
      access.name = ExpectName("a member's name").name;
    } else if (Accept(kLeftBracket)) {
      access.kind = ExpressionKind::kIndex;
      access.right = ParseExpression();
      Expect(kRightBracket);
    } else {
      return base;
    }
    access.span = SpanFrom(first);
    base = ast_.expressions.Add(access);
  }
}

ExpressionId Parser::ParsePrimary() {
  const Token* const first = token_;
  if (At(kInteger) || At(kFloat) || At(kTrue) || At(kFalse)) {
    ++token_;
    return ast_.expressions.Add({.token = first->kind, .span = first->span});
  }
  if (Accept(kLeftParen)) {
    const ExpressionId inner = ParseExpression();
    Expect(kRightParen);
    return inner;
  }
  const ExpressionId name = ParseName("an expression");
  if (!Accept(kLeftParen)) return name;
  const List<ExpressionId> arguments = ParseList(kRightParen);
  return ast_.expressions.Add({.kind = ExpressionKind::kCall,
                               .span = SpanFrom(first),
                               .left = name,
                               .arguments = arguments});
}

ExpressionId Parser::ParseName(std::string_view what) {
  const Token& token = ExpectName(what);
  if (At(kColonColon)) JoinPath();
  VariableId local = scopes_.Find(token.name);
  Name name = token.name;
  if (module_scope_) [[unlikely]] {
    local = FindLingering(token, local);
    if (!local) name = module_scope_->Resolve(token);
  }
  const DeclarationId current(ast_.declarations.size());
  if (!local && std::exchange(last_mentioned_in_[name], current) != current) {
    ast_.mentions.push_back({name, token.span});
  }
  const List<ExpressionId> arguments = ParseTemplateList();
  return ast_.expressions.Add({.kind = ExpressionKind::kName,
                               .span = SpanFrom(&token),
                               .name = name,
                               .local = local,
                               .arguments = arguments});
}

ExpressionId Parser::ParseBareName() {
  const Token& token = ExpectName("a name");
  return ast_.expressions.Add(
      {.kind = ExpressionKind::kName, .span = token.span, .name = token.name});
}

List<ExpressionId> Parser::ParseTemplateList() {
  if (!Accept(kTemplateStart)) return {};
  if (At(kTemplateEnd)) FailExpected("a template argument");
  return ParseList(kTemplateEnd);
}

List<ExpressionId> Parser::ParseList(TokenKind closer, ExpressionId (Parser::*parse)()) {
  const size_t start = pending_.size();
  while (!Accept(closer)) {
    const ExpressionId item = (this->*parse)();
    pending_.push_back(item);
    if (!Accept(kComma) && !At(closer)) FailExpected(Concat("',' or '", Spelling(closer), "'"));
  }
  return EndList(start);
}

List<ExpressionId> Parser::EndList(size_t pending_start) {
  const List<ExpressionId> list = {static_cast<uint32_t>(ast_.expression_lists.size()),
                                   static_cast<uint32_t>(pending_.size() - pending_start)};
  for (size_t i = pending_start; i < pending_.size(); ++i) {
    ast_.expression_lists.push_back(pending_[i]);
  }
  pending_.resize(pending_start);
  return list;
}

ExpressionId Parser::AddBinary(const Token* first, ExpressionId left, TokenKind op,
                               ExpressionId right) {
  return ast_.expressions.Add({.kind = ExpressionKind::kBinary,
                               .token = op,
                               .span = SpanFrom(first),
                               .left = left,
                               .right = right});
}

// Consumes an operator. In an expression `--` is two minus signs, so only the first is consumed.
TokenKind Parser::TakeOperator() {
  if (!At(kMinusMinus)) return token_++->kind;
  if (outline_) {
    ++token_;  // The linker parses these tokens again, so they must stay as they are.
  } else {
    token_->kind = kMinus;
    ++token_->span.begin;
  }
  return kMinus;
}

}  // namespace refract::wgsl
