#pragma once

#include <clang/Basic/TokenKinds.h>

#include <cstdint>
#include <vector>

namespace refract {

// Estimates from tokens alone how deep the syntax tree will be. Clang parses `a + a + ...` in a
// loop, but then recurses down the tree, so we must know the depth before the expression ends.
class Nesting {
 public:
  void Add(clang::tok::TokenKind token);

  size_t bracket_depth() const { return levels_.size() - 1; }
  // Whether the innermost bracket is the brace of an initializer list, or of a similar flat list
  // such as an enum's body.
  bool in_list() const { return levels_.back().kind == Kind::kList; }
  // An upper bound on the number of operators, brackets and labels above the deepest operand so
  // far.
  uint32_t expression_depth() const { return levels_.back().above + levels_.back().Height(); }
  // The number of consecutive pairs of square brackets: 3 after `a[1][2][3]`.
  uint32_t dimensions() const { return levels_.back().dimensions; }

 private:
  enum class Kind : uint8_t {
    kBlock,
    kList,
    kOperand,  // Parentheses that start an operand, such as a cast or a compound literal's type.
    kOther,
  };

  // What has been seen directly inside one bracket.
  struct Level {
    Kind kind = Kind::kBlock;
    uint32_t above = 0;    // The expression depth outside this bracket.
    uint32_t tallest = 0;  // The greatest height among finished statements or elements.
    // These two describe the current statement or element.
    uint32_t binaries = 0;
    uint32_t tallest_operand = 0;
    // These describe the current operand.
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
