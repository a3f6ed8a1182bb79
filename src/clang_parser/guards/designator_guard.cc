#include "clang_parser/guards/designator_guard.h"

#include <clang/AST/Decl.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/IdentifierResolver.h>
#include <llvm/ADT/Hashing.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "base/concat.h"
#include "base/limits.h"

namespace refract {
namespace {

namespace tok = clang::tok;
using clang::Token;

// Returns the value of an index's enumerator, or 0 if the index is invalid. Clang reports that.
uint64_t ValueOf(clang::IdentifierInfo* name, clang::IdentifierResolver& names) {
  const auto found = names.begin(name);
  if (found == names.end()) return 0;
  const llvm::APSInt value = llvm::cast<clang::EnumConstantDecl>(*found)->getInitVal();
  return value.isNegative() ? 0 : value.getLimitedValue(UINT32_MAX);
}

}  // namespace

void DesignatorGuard::Watch(Token& token, const Nesting& nesting,
                            clang::IdentifierResolver& names) {
  if (!lists_.empty() && lists_.back().part == Part::kDesignators) {
    CountIndex(lists_.back(), names, token.getLocation());
  }
  const size_t depth = nesting.bracket_depth();
  while (!lists_.empty() && lists_.back().depth > depth) lists_.pop_back();
  if (!lists_.empty()) ReadElement(token, depth, lists_.back());
  if (token.is(tok::l_brace) && nesting.in_list()) {
    lists_.push_back({depth, next_id_++, lists_.empty() ? 1 : lists_.back().element_copies});
  }
}

void DesignatorGuard::ReadElement(Token& token, size_t depth, List& list) {
  if (token.is(tok::comma) && depth == list.depth) {
    if (list.copies > 1) Count(list.copies, token.getLocation());
    list = {list.depth, list.id, list.copies};
  } else if (list.part == Part::kDesignators) {
    list.part = token.is(tok::period) ? Part::kMember : Part::kValue;
    if (token.is(tok::l_square)) BeginIndex(token, list);
  } else if (list.part == Part::kMember) {
    if (token.is(tok::identifier))
      list.path = llvm::hash_combine(list.path, token.getIdentifierInfo());
    list.part = Part::kDesignators;
  } else if (list.part == Part::kIndex && token.is(tok::r_square) && depth == list.depth) {
    EndIndex(token, list);
    list.part = Part::kDesignators;
  } else if (list.part == Part::kIndex && token.is(tok::ellipsis) && depth == list.depth + 1) {
    const List at_start = list;
    list.range_start = list.index;
    BeginIndex(token, list);  // Tokens that are inserted last are read first.
    EndIndex(token, at_start);
  }
}

void DesignatorGuard::BeginIndex(const Token& before, List& list) {
  list.part = Part::kIndex;
  list.index = preprocessor_.getIdentifierInfo(Concat("index ", next_id_++));
  const auto make = [&](tok::TokenKind kind) { return Make(kind, before, list); };
  Insert({make(tok::exclaim), make(tok::kw_sizeof), make(tok::l_paren), make(tok::kw_enum),
          make(tok::l_brace), make(tok::identifier), make(tok::equal)});
}

void DesignatorGuard::EndIndex(Token& after, const List& list) {
  const auto make = [&](tok::TokenKind kind) { return Make(kind, after, list); };
  Insert({make(tok::r_paren), make(tok::plus), make(tok::identifier), after});
  after = make(tok::r_brace);
}

// Counts the elements that the latest index adds. This runs at the token after the `]`, because by
// then the parser has declared the index's enumerators.
void DesignatorGuard::CountIndex(List& list, clang::IdentifierResolver& names,
                                 clang::SourceLocation place) {
  if (list.index == nullptr) return;
  const uint64_t last = ValueOf(std::exchange(list.index, nullptr), names);
  clang::IdentifierInfo* start = std::exchange(list.range_start, nullptr);
  const uint64_t extent =
      last + 1 - std::min(last, start != nullptr ? ValueOf(start, names) : last);
  uint64_t& length = lengths_[list.path];
  const uint64_t added = std::max(length, last + 1) - length;
  length += added;
  Count(list.element_copies * std::max(added, extent), place);
  list.element_copies *= extent;
  list.path = llvm::hash_combine(list.path, last);
}

void DesignatorGuard::Count(uint64_t elements, clang::SourceLocation place) {
  elements_ += elements;
  brake_.Limit(elements_, clang_limits::kMaxDesignatedElements, place,
               "designators skip or repeat more elements");
}

// Makes a token at the location of `model`. An identifier names the list's current index.
Token DesignatorGuard::Make(tok::TokenKind kind, const Token& model, const List& list) const {
  Token token;
  token.startToken();
  token.setKind(kind);
  token.setLocation(model.getLocation());
  if (kind == tok::identifier) token.setIdentifierInfo(list.index);
  if (const char* keyword = tok::getKeywordSpelling(kind)) {
    token.setIdentifierInfo(preprocessor_.getIdentifierInfo(keyword));
  }
  return token;
}

// Makes `tokens` the next ones that the parser reads. The guards do not see them.
void DesignatorGuard::Insert(llvm::ArrayRef<Token> tokens) {
  auto copy = std::make_unique<Token[]>(tokens.size());
  std::ranges::copy(tokens, copy.get());
  preprocessor_.EnterTokenStream(std::move(copy), tokens.size(), /*DisableMacroExpansion=*/true,
                                 /*IsReinject=*/true);
}

}  // namespace refract
