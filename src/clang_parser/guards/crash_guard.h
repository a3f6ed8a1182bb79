// Steers round the mistakes in a source on which Clang 22 crashes or never ends.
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

  // Takes each token on its way to the parser, with the brackets that are open after it.
  void Watch(const clang::Token& token, size_t bracket_depth, clang::Sema& sema);

 private:
  bool NamesAttribute(const clang::Token& token, size_t bracket_depth);
  void LimitChoices(const clang::Token& token, size_t bracket_depth);

  // A `__builtin_choose_expr` whose first choice has not ended.
  struct Choice {
    size_t depth;  // Outside it.
    bool has_condition = false;
    int open_questions = 0;  // A comma between `?` and `:` ends no argument.
  };

  Brake& brake_;
  clang::tok::TokenKind previous_ = clang::tok::unknown;
  std::optional<size_t> attribute_depth_;  // Outside the `__attribute__` that is being read.
  std::vector<Choice> choices_;
};

}  // namespace refract
