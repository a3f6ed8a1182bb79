#include "clang_parser/guards/nesting.h"

#include <algorithm>

namespace refract {
namespace {

namespace tok = clang::tok;

template <typename... Kinds>
bool IsOneOf(tok::TokenKind token, Kinds... kinds) {
  return ((token == kinds) || ...);
}

bool IsLeaf(tok::TokenKind token) { return token == tok::identifier || tok::isLiteral(token); }

bool EndsOperand(tok::TokenKind token) {
  return IsLeaf(token) ||
         IsOneOf(token, tok::r_paren, tok::r_square, tok::plusplus, tok::minusminus);
}

bool IsPostfix(tok::TokenKind token) {
  return IsOneOf(token, tok::period, tok::arrow, tok::plusplus, tok::minusminus);
}

// Whether a value must follow the token. That is not so for `*`, which can also come before a
// function's declarator, as in `int *(f)(void)`.
bool ComesBeforeValue(tok::TokenKind token) {
  return token == tok::kw_return ||
         (tok::getPunctuatorSpelling(token) != nullptr && !EndsOperand(token) &&
          !IsOneOf(token, tok::r_brace, tok::semi, tok::star));
}

}  // namespace

uint32_t Nesting::Level::Height() const {
  return binaries + std::max(tallest_operand, unaries + tallest_bracket);
}

void Nesting::Add(tok::TokenKind token) {
  if (token == tok::l_square) {
    uint32_t& dimensions = levels_.back().dimensions;
    dimensions = previous_ == tok::r_square ? dimensions + 1 : 1;
  }
  if (token == tok::l_brace) {
    Open(KindOfBrace());
  } else if (IsOneOf(token, tok::l_paren, tok::l_square)) {
    Open(token == tok::l_paren && ComesBeforeValue(previous_) ? Kind::kOperand : Kind::kOther);
  } else if (IsOneOf(token, tok::r_brace, tok::r_paren, tok::r_square)) {
    Close();
  } else if (token == tok::semi || (token == tok::comma && in_list())) {
    if (token == tok::semi && in_list()) levels_.back().kind = Kind::kBlock;
    EndStatement();
  } else if (tok::getPunctuatorSpelling(token) != nullptr && EndsOperand(previous_) &&
             !IsPostfix(token)) {
    EndOperand();
  } else if (!IsLeaf(token) && !tok::isAnnotation(token) && token != tok::kw_case) {
    ++levels_.back().unaries;
  }
  previous_ = token;
}

// Decides whether a `{` opens a list or a block. When unsure we say block, which is the safe
// answer: commas in a block count as operators, so the depth is overestimated.
Nesting::Kind Nesting::KindOfBrace() const {
  const bool is_list = IsOneOf(previous_, tok::equal, tok::identifier, tok::greater,
                               tok::greatergreater, tok::kw_enum, tok::kw_return) ||
                       (previous_ == tok::r_paren && last_closed_ == Kind::kOperand) ||
                       (in_list() && previous_ != tok::r_paren);
  return is_list ? Kind::kList : Kind::kBlock;
}

void Nesting::Open(Kind kind) {
  Level& outer = levels_.back();
  const uint32_t above = outer.above + outer.binaries + ++outer.unaries;
  levels_.push_back({.kind = kind, .above = above});
}

void Nesting::Close() {
  if (levels_.size() == 1) return;
  EndStatement();
  const Level inner = levels_.back();
  levels_.pop_back();
  last_closed_ = inner.kind;
  Level& outer = levels_.back();
  outer.tallest_bracket = std::max(outer.tallest_bracket, inner.tallest);
  if (inner.kind == Kind::kBlock && outer.kind == Kind::kBlock) EndStatement();
}

void Nesting::EndOperand() {
  Level& level = levels_.back();
  level.tallest_operand = std::max(level.tallest_operand, level.unaries + level.tallest_bracket);
  level.unaries = level.tallest_bracket = 0;
  ++level.binaries;
}

void Nesting::EndStatement() {
  Level& level = levels_.back();
  level = {level.kind, level.above, std::max(level.tallest, level.Height())};
}

}  // namespace refract
