#include "metal_standin/prune_library.h"

#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/DenseSet.h>

#include <ranges>
#include <span>

namespace refract::metal {
namespace {

namespace tok = clang::tok;
using clang::IdentifierInfo;
using clang::Token;
using Tokens = std::span<const Token>;

// Tokens that are kept or dropped together.
struct Piece {
  Tokens tokens;
  const IdentifierInfo* name = nullptr;  // Null if it is always kept.
  bool kept = true;
};

// Returns the number of tokens in the first declaration. The opening of a namespace counts as a
// declaration, and so does its closing brace.
size_t DeclarationLength(Tokens tokens) {
  const bool is_namespace = tokens[0].is(tok::kw_namespace);
  int depth = 0;
  for (size_t length = 1; length < tokens.size(); ++length) {
    const tok::TokenKind kind = tokens[length - 1].getKind();
    if (kind == tok::l_paren || kind == tok::l_brace) ++depth;
    if (kind == tok::r_paren || kind == tok::r_brace) --depth;
    const bool ends =
        kind == tok::semi || (kind == tok::r_brace && tokens[length].isNot(tok::semi));
    if (depth <= 0 ? ends : is_namespace) return length;
  }
  return tokens.size();
}

// Returns the name that a declaration declares. That is the last identifier outside brackets before
// the parameters, initializer, base classes or body. Operators and enumerations can be used without
// being named, so for them it returns null, and they are always kept.
const IdentifierInfo* DeclaredName(Tokens tokens) {
  const IdentifierInfo* name = nullptr;
  int parentheses = 0;
  int angles = 0;
  tok::TokenKind previous = tok::unknown;
  for (const Token& token : tokens) {
    const tok::TokenKind kind = token.getKind();
    if (parentheses == 0 && angles == 0) {
      if (token.isOneOf(tok::kw_operator, tok::kw_enum, tok::kw_namespace)) return nullptr;
      if (token.isOneOf(tok::equal, tok::colon, tok::l_brace, tok::semi)) return name;
      if (kind == tok::l_paren && previous == tok::identifier) return name;
      if (kind == tok::identifier) name = token.getIdentifierInfo();
    }
    if (kind == tok::l_paren) ++parentheses;
    if (kind == tok::r_paren) --parentheses;
    if (parentheses == 0 && kind == tok::less) ++angles;
    if (parentheses == 0 && kind == tok::greater) --angles;
    if (parentheses == 0 && kind == tok::greatergreater) angles -= 2;
    previous = kind;
  }
  return nullptr;
}

}  // namespace

void PruneLibrary(const clang::SourceManager& sources, std::vector<Token>& tokens) {
  llvm::DenseSet<const IdentifierInfo*> needed;
  const auto need = [&](Tokens users) {
    for (const Token& token : users) {
      if (token.is(tok::identifier)) needed.insert(token.getIdentifierInfo());
    }
  };

  std::vector<Piece> pieces;
  for (Tokens rest = tokens; !rest.empty(); rest = rest.subspan(pieces.back().tokens.size())) {
    if (sources.isInSystemHeader(rest[0].getLocation())) {
      const Tokens declaration = rest.first(DeclarationLength(rest));
      pieces.push_back({declaration, DeclaredName(declaration)});
    } else {
      pieces.push_back({rest.first(1)});
    }
  }
  // A declaration can use only earlier ones, so one backward pass finds all that are needed.
  for (Piece& piece : std::views::reverse(pieces)) {
    piece.kept = piece.name == nullptr || needed.contains(piece.name);
    if (piece.kept) need(piece.tokens);
  }

  std::vector<Token> kept;
  for (const Piece& piece : pieces) {
    if (piece.kept) kept.insert(kept.end(), piece.tokens.begin(), piece.tokens.end());
  }
  tokens = std::move(kept);
}

}  // namespace refract::metal
