// Catches the mistakes in a source on which Clang 22 would crash or hang.
#pragma once

#include <clang/Lex/Token.h>

#include <cstddef>
#include <optional>
#include <vector>

#include "clang_parser/guards/brake.h"

namespace clang {
class Sema;
}  // namespace clang

namespace refract {

class CrashGuard {
 public:
  explicit CrashGuard(Brake& brake) : brake_(brake) {}

  // Call this with each token before the parser sees it. `bracket_depth` is the number of brackets
  // that are open after the token.
  void Watch(const clang::Token& token, size_t bracket_depth, clang::Sema& sema);

 private:
  bool NamesAttribute(const clang::Token& token, size_t bracket_depth);
  void LimitChoices(const clang::Token& token, size_t bracket_depth);

  // A `__builtin_choose_expr(condition, first, second)` whose `first` has not ended yet.
  struct Choice {
    size_t depth;  // The bracket depth outside its parentheses.
    bool has_condition = false;
    int open_questions = 0;  // Unmatched `?`s. A comma between `?` and `:` ends no argument.
  };

  Brake& brake_;
  clang::tok::TokenKind previous_ = clang::tok::unknown;
  // The bracket depth outside the `__attribute__` that is being read, if there is one.
  std::optional<size_t> attribute_depth_;
  std::vector<Choice> choices_;
};

}  // namespace refract
