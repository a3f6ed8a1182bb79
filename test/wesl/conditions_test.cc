#include "wesl/tree.h"

namespace refract {
namespace {

using Conditions = Tree;
using Constants = Tree;
using Blocks = Tree;

TEST_F(Conditions, AChainKeepsItsFirstTrueBranch) {
  const std::string source = R"(
      @if(A && !B) const x = 1;
      @elif(A || (B && C)) const x = 2;
      @elif(B) const x = 3;
      @else const x = 4;
      const_assert x == constants::X;)";
  constexpr int kExpected[] = {4, 1, 3, 2, 4, 1, 2, 2};  // A is the lowest bit.
  for (int bits = 0; bits < 8; ++bits) {
    options.wesl.definitions = {{"A", Concat(bits & 1)},
                                {"B", Concat(bits & 2)},
                                {"C", Concat(bits & 4)},
                                {"X", Concat(kExpected[bits])}};
    EXPECT_EQ(Messages(source), "") << bits;
  }
}

TEST_F(Conditions, FalseAndZeroAreFalse) {
  for (const std::string value : {"false", "0", "0u", "0x0", "-0.0", "0e5f"}) {
    options.wesl.definitions = {{"A"}, {"A", value}};
    EXPECT_EQ(Messages("@if(A) const_assert false;"), "") << value;
  }
  for (const std::string value : {"true", "1", "0x0f", "-2", "0.5"}) {
    options.wesl.definitions = {{"A", value}};
    EXPECT_EQ(Messages("@if(!A) const_assert false;"), "") << value;
  }
  options.wesl.definitions = {{"A", "1 - 1"}};
  EXPECT_EQ(Messages("@if(A) fn f() {}"),
            "main.wesl:1:5: error: the condition 'A' must be true, false or a number, but is "
            "defined as '1 - 1'");
}

TEST_F(Conditions, CanBeRequired) {
  const std::string source = "@if(TYPO) const_assert false;";
  EXPECT_EQ(Messages(source), "");
  options.wesl.require_conditions = true;
  EXPECT_EQ(Messages(source), "main.wesl:1:5: error: the condition 'TYPO' has no definition");
}

TEST_F(Conditions, WhatIsRemovedNeedsOnlyRightSyntax) {
  EXPECT_EQ(Messages(R"(
      @if(X) import nowhere::thing;
      @if(X) enable no_such_extension;
      @if(X) @no_such_attribute fn f() { thing(); }
      struct S { @if(X) a: nothing, a: u32, @if(X) b: nothing }
      fn f(@if(X) p: nothing, p: u32) {
        @if(X) let p = 1;
        for (@if(X) thing(); p < 1; @if(X) thing()) { break; }
        switch p { @if(X) default { thing(); } @else default {} }
        loop { break; @if(X) continuing { thing(); } @else continuing { @if(X) break if 1; } }
      })"),
            "");
  EXPECT_EQ(Messages("@if(X) const a = ;"),
            "main.wesl:1:18: error: expected an expression, found ';'");
  EXPECT_EQ(Messages("@if(X) const a = 1;\nconst b = a;"),
            "main.wesl:2:11: error: unknown name 'a'\n"
            "main.wesl:1:14: note: a condition removes it here");
}

TEST_F(Conditions, WrongUseGetsOneError) {
  const std::pair<std::string, std::string> cases[] = {
      {"@else fn f() {}", "1: error: @else must follow something with @if or @elif"},
      {"@if(A) @if(B) fn f() {}", "8: error: this already has a condition; join the two with '&&'"},
      {"@if(A == 1) fn f() {}",
       "10: error: a condition can hold only names, 'true', 'false', '!', '&&' and '||'"},
      {"fn f() @if(A) {}",
       "8: error: a condition cannot apply to a return type, or to the body of a function or a "
       "statement"},
  };
  for (const auto& [source, message] : cases) EXPECT_EQ(Messages(source), "main.wesl:1:" + message);
}

TEST_F(Constants, AreTheDefinitions) {
  options.wesl.definitions = {{"N", "4"}, {"V", "vec2u(constants::N, 5)"}, {"ON"}};
  EXPECT_EQ(
      Messages("import constants::N; const_assert N == 4 && constants::V.y == 5 && constants::ON;"),
      "");
  EXPECT_EQ(Messages("const x = constants::M;"),
            "main.wesl:1:11: error: the constant 'M' has no definition");
}

TEST_F(Constants, AValueIsOneExpression) {
  const std::string source = "const x = constants::N;";
  options.wesl.definitions = {{"N", "1; const y = 2"}};
  EXPECT_EQ(Messages(source), "<definition>:1:12: error: the value of 'N' must be one expression");
  options.wesl.definitions = {{"N", "1 +"}};
  EXPECT_EQ(Messages(source), "<definition>:1:14: error: expected an expression, found ';'");
  options.wesl.definitions = {{"N", "constants::N"}};
  EXPECT_EQ(Messages(source),
            "<definition>:1:7: error: 'N' depends on itself\n"
            "<definition>:1:11: note: 'N' uses 'N' here");
}

TEST_F(Blocks, GroupDeclarations) {
  options.wesl.definitions = {{"B"}};
  EXPECT_EQ(Messages(R"(
      @if(A) { @if(B) const x = 1; const y = 1; }
      @else { @if(B) const x = 2; @else const x = 3; const y = 4; }
      const_assert x == 2 && y == 4;)"),
            "");
}

TEST_F(Blocks, TheirNamesLingerWhereNoOtherIsInScope) {
  EXPECT_EQ(Messages(R"(fn f() {
        @if(A) { const x = 1; } @else { @if(true) { const x = 2; } const step = 3; }
        const_assert x == 2 && step == 3 && step(1.0, 2.0) == 1;
        const x = 4;
        const_assert x == 4;
      })"),
            "");
  EXPECT_EQ(Messages("fn f() { { @if(true) { let x = 1; } }\n_ = x; }"),
            "main.wesl:2:5: error: unknown name 'x'");
}

TEST_F(Blocks, AnOuterNameWinsWithAWarning) {
  EXPECT_EQ(Messages("const x = 1;\nfn f() { @if(true) { const x = 2; }\nconst_assert x == 1; }"),
            "main.wesl:3:14: warning: this is the outer 'x', but some linkers take the one in the "
            "conditional block; rename one\n"
            "main.wesl:2:28: note: the block declares it here");
}

TEST_F(Blocks, ContinueCannotSkipWhatLingers) {
  EXPECT_EQ(Messages("fn f(b: bool) { loop { if b { continue; }\n"
                     "@if(true) { let done = true; } continuing { break if done; } } }"),
            "main.wesl:1:31: error: this 'continue' skips the declaration of 'done'\n"
            "main.wesl:2:54: note: the 'continuing' block uses it here");
}

}  // namespace
}  // namespace refract
