#pragma once

#include <clang/Basic/TokenKinds.h>

#include <cstdint>
#include <vector>

namespace refract {

// Tells from tokens alone how deep a tree they may become. Clang parses `a + a + ...` in a loop,
// but then recurses down it, so this must be known before the expression ends.
class Nesting {
 public:
  void Add(clang::tok::TokenKind token);

  size_t bracket_depth() const { return levels_.size() - 1; }
  // Whether the innermost bracket is the brace of an initializer, or of something as flat.
  bool in_list() const { return levels_.back().kind == Kind::kList; }
  // At least the number of operators, brackets and labels above the deepest operand so far.
  uint32_t expression_depth() const { return levels_.back().above + levels_.back().Height(); }
  // How many pairs of square brackets have followed each other.
  uint32_t dimensions() const { return levels_.back().dimensions; }

 private:
  enum class Kind : uint8_t {
    kBlock,
    kList,
    kOperand,  // Parentheses where an operand starts, and so perhaps a compound literal's type.
    kOther,
  };

  // What has been seen directly inside one bracket.
  struct Level {
    Kind kind = Kind::kBlock;
    uint32_t above = 0;    // The depth at which the bracket stands.
    uint32_t tallest = 0;  // Of the statements or elements that have ended.
    // Of the current statement or element.
    uint32_t binaries = 0;
    uint32_t tallest_operand = 0;
    // Of its current operand.
    uint32_t unaries = 0;
    uint32_t tallest_bracket = 0;
    uint32_t dimensions = 0;

    uint32_t Height() const;
  };

  Kind KindOfBrace() const;
  void Open(Kind kind);
  void Close();
  void EndOperand();
  void EndStatement();

  std::vector<Level> levels_ = {{}};
  clang::tok::TokenKind previous_ = clang::tok::semi;
  Kind last_closed_ = Kind::kBlock;
};

}  // namespace refract
