#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "base/concat.h"
#include "base/limits.h"
#include "compile.h"

namespace refract::wgsl {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// "line: message" for each diagnostic.
std::vector<std::string> Messages(std::string_view source) {
  std::vector<std::string> messages;
  for (const Diagnostic& diagnostic : Compile(source).diagnostics) {
    messages.push_back(Concat(diagnostic.line, ": ", diagnostic.message));
  }
  return messages;
}

std::string Repeat(std::string_view text, size_t count) {
  std::string out;
  for (size_t i = 0; i < count; ++i) out += text;
  return out;
}

TEST(Recovery, ReportsEachSyntaxErrorOnce) {
  EXPECT_THAT(
      Messages(R"(fn f() {
        let a = 1
        let b = (2;
        for (var i = 0; i < ; i++) { i = 1; }
        if a { b = ; } else { a = 1; }
      }
      struct S { x: f32; }
      fn g( {})"),
      ElementsAre("2: expected ';'", "3: expected ')', found ';'",
                  "4: expected an expression, found ';'", "5: expected an expression, found ';'",
                  "7: expected ',' or '}', found ';'",
                  "8: expected a parameter's name, found '{'"));
}

TEST(Recovery, DoesNotBlameTheUsesOfAnInvalidDeclaration) {
  EXPECT_THAT(Messages(R"(struct S { x: flaot }
      fn f(s: S) {}
      fn g() -> i32 {
        let a = 1 + true;
        if a { return 1.5; }
        f(S());
        return a;
      })"),
              ElementsAre("1: unknown name 'flaot'",
                          "4: '+' cannot be applied to 'abstract-int' and 'bool'",
                          HasSubstr("'+' takes numbers"),
                          "5: the returned value must be of type 'i32', not 'abstract-float'; "
                          "convert it with 'i32(...)'"));
}

TEST(Notes, ListTheCandidates) {
  EXPECT_THAT(
      Messages("const a = dot(1, 2);"),
      ElementsAre(
          "1: no overload matches 'dot(abstract-int, abstract-int)'",
          "0: candidate: dot(T, T) -> S, where T is vecN<S> and S is f32, f16, i32 or u32"));
  EXPECT_THAT(
      Messages("fn f(t: texture_2d<f32>) { _ = textureDimensions(t, 1.0); }"),
      ElementsAre(HasSubstr("no overload"),
                  "0: candidate: textureDimensions(t: texture_2d<f32>[, level: i32 or u32])"));
}

TEST(Notes, FollowANonUniformValueToTheCall) {
  EXPECT_THAT(
      Messages(R"(fn wait() { workgroupBarrier(); }
      fn twice(x: u32) -> u32 { return 2 * x; }
      @compute @workgroup_size(8) fn main(@builtin(local_invocation_index) lane: u32) {
        var n = 0u;
        n = twice(lane);
        if n > 4 {
          wait();
        }
      })"),
      ElementsAre("7: 'wait' must be called in uniform control flow",
                  "1: 'wait' leads to this call of 'workgroupBarrier'",
                  "3: the input 'lane' may differ between invocations", "5: 'twice' passes that on",
                  "5: 'n' depends on that here", "6: control flow depends on that here"));
}

TEST(Filters, LowerASeverityOnlyInTheirRange) {
  const Compiled compiled = Compile(R"(diagnostic(warning, derivative_uniformity);
      @fragment fn main(@location(0) x: f32) {
        @diagnostic(off, derivative_uniformity) if x > 0 { _ = dpdx(x); }
        if x > 1 { _ = dpdy(x); }
      })");
  EXPECT_NE(compiled.ir, "");
  EXPECT_EQ(compiled.diagnostics.at(0).severity, Severity::kWarning);
  EXPECT_EQ(compiled.diagnostics.at(0).line, 4U);
}

TEST(Text, MustBeUtf8WithoutNullsOrAMark) {
  using namespace std::string_view_literals;
  EXPECT_THAT(Messages("// caf\xE9\n"), ElementsAre("1: WGSL must be encoded as UTF-8"));
  EXPECT_THAT(Messages("/* \0 */"sv), ElementsAre("1: WGSL cannot contain a null character"));
  EXPECT_THAT(Messages("\xEF\xBB\xBF const a = 1;"),
              ElementsAre("1: WGSL cannot contain a byte-order mark"));
}

TEST(Text, EndsLinesInEveryWay) {
  EXPECT_THAT(Messages("// a\r\n// b\r// c\u2028const a = b; // d"),
              ElementsAre("4: unknown name 'b'"));
}

TEST(Limits, AreNamedWhenPassed) {
  const auto blocks = [](size_t depth) {
    return "fn f() " + Repeat("{", depth) + Repeat("}", depth);
  };
  const auto brackets = [](size_t depth) {
    return Concat("const a = ", Repeat("(", depth - 1), 1, Repeat(")", depth - 1), ';');
  };
  const auto sum = [](size_t depth) { return Concat("const a = 1", Repeat("+1", depth - 1), ';'); };
  const auto arrays = [](size_t depth) {
    std::string source = "alias A0 = f32;";
    for (size_t i = 0; i < depth; ++i) Append(source, "alias A", i + 1, " = array<A", i, ", 1>;");
    return source;
  };
  const auto check = [](auto make, size_t limit) {
    EXPECT_THAT(Messages(make(limit)), IsEmpty());
    EXPECT_THAT(Messages(make(limit + 1)), ElementsAre(HasSubstr(Concat("limit of ", limit))));
  };
  check(blocks, wgsl_limits::kMaxNesting);
  check(brackets, wgsl_limits::kMaxNesting);
  check(sum, wgsl_limits::kMaxExpressionDepth);
  check(arrays, wgsl_limits::kMaxTypeDepth);
}

TEST(Limits, DoNotApplyToChainsOfDeclarations) {
  std::string source;
  for (int i = 0; i < 5000; ++i) Append(source, "const c", i, " = c", i + 1, " + 1;");
  EXPECT_THAT(Messages(source + "const c5000 = 0; const_assert c0 == 5000;"), IsEmpty());
}

TEST(Lowering, GuardsOnlyWhatSafetyAsksFor) {
  constexpr std::string_view kSource = R"(var<workgroup> a: array<u32, 4>;
      @compute @workgroup_size(1) fn main() {
        while a[0] > 0 { a[a[1]] = (a[2] / a[3]) << u32(f32(a[0])); }
      })";
  const std::string guarded = Compile(kSource).ir;
  const std::string trusted = Compile(kSource, {false, false, false, false}).ir;
  for (const char* guard :
       {"access checked", "loop checked", "zeroed", "div.total", "shl.masked", "convert.clamped"}) {
    EXPECT_THAT(guarded, HasSubstr(guard));
    EXPECT_THAT(trusted, AllOf(HasSubstr("store"), Not(HasSubstr(guard))));
  }
}

TEST(Lowering, KeepsResourcesThatAreOnlyMentioned) {
  EXPECT_THAT(Compile(R"(@group(0) @binding(0) var<storage> phony: array<u32>;
      @group(0) @binding(1) var<storage> unreachable: u32;
      fn f() { return; let x = unreachable; }
      @compute @workgroup_size(1) fn main() { _ = &phony; f(); })")
                  .ir,
              AllOf(HasSubstr("let @phony"), HasSubstr("let @unreachable")));
}

}  // namespace
}  // namespace refract::wgsl
