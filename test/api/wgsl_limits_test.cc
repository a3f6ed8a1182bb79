// WGSL at and past the limits of docs/limits.md.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "backend/spirv/limits.h"
#include "base/concat.h"
#include "base/limits.h"
#include "limit_testing.h"
#include "refract/compiler.h"
#include "samples.h"

namespace refract {
namespace {

using testing::HasSubstr;
using wgsl_limits::kMaxExpressionDepth;
using wgsl_limits::kMaxNesting;
using wgsl_limits::kMaxTypeDepth;

std::string Shader(std::string_view body, std::string_view declarations = "") {
  return Concat("@group(0) @binding(0) var<storage, read_write> out: array<u32>;", declarations,
                "@compute @workgroup_size(1) fn main() { var x = out[0]; let v = vec2(x);", body,
                "out[1] = x; }");
}

Result CompileFor(Target target, const std::string& text) {
  return Compile({Language::kWgsl, "limit.wgsl", text}, {.target = target});
}

constexpr std::string_view kSwitch = "switch x { case 1 {} default {";
constexpr std::string_view kStorage = "@group(0) @binding(1) var<storage, read_write> g: ";

TEST(WgslLimits, TheDeepestProgramsFitASmallStack) {
  constexpr int kTerms = kMaxExpressionDepth - kMaxNesting - 2;
  const std::string chain =
      "struct S0 { a: vec3f }" + Repeat("struct S$ { a: S#, b: vec3f }", kMaxTypeDepth - 2);
  const std::string sources[] = {
      Shader(Nest(kSwitch, Concat("x = v", Repeat(".yx", kTerms), ".x;"), "}}", kMaxNesting - 2)),
      Shader(Nest("for (var i = 0u; i < x; i++) {", "x = x" + Repeat("+x", kTerms) + ';', "}",
                  kMaxNesting - 2)),
      Shader(Repeat("if x == $ { x++; } else ", kMaxNesting - 3) + "{}"),
      Shader("x = " + Nest("min(x, ", "x" + Repeat("+x", kTerms), ")", kMaxNesting - 2) + ';'),
      Shader("x = u32(" + Nest("x > 1 && (", "x < 3", ")", kMaxNesting - 3) + ");"),
      Shader("x = v" + Repeat(".yx", kMaxExpressionDepth - 3) + ".x;"),
      Shader("x = " + Nest("array<u32, ", "1", ">()[0] + 1", kMaxNesting / 2) + ';'),
      Shader(Nest(kSwitch, "g = g;", "}}", kMaxNesting - 2),
             Concat(chain, kStorage, 'S', kMaxTypeDepth - 2, ';')),
      Shader(Nest(kSwitch, Concat("var a = c", kMaxTypeDepth - 1, ';'), "}}", kMaxNesting - 2),
             "const c0 = 1;" + Repeat("const c$ = array(c#);", kMaxTypeDepth - 1)),
      Shader("x = o5000 + f5000();", Concat("override o0 = 1u; fn f0() -> u32 { return out[2]; }",
                                            Repeat("override o$ = o# + 1;", 5000),
                                            Repeat("fn f$() -> u32 { return f#(); }", 5000))),
  };
  OnSmallStack([&] {
    for (const std::string& source : sources) {
      for (const Target target : kTargets) EXPECT_EQ(Messages(CompileFor(target, source)), "");
    }
  });
}

TEST(WgslLimits, AHugeArrayGivesLittleCode) {
  const std::string source = Shader("var copy = g; copy.a[x] = w[x]; g = copy; x = c.a[x].x;",
                                    Concat("struct S { a: array<vec3u, 100000000>, b: u32 } const "
                                           "c = S(array<vec3u, 100000000>(), 1);"
                                           "var<workgroup> w: array<vec3u, 100000000>;",
                                           kStorage, "S;"));
  for (const Target target : kTargets) {
    const Result result = CompileFor(target, source);
    EXPECT_EQ(Messages(result), "");
    EXPECT_LT(result.code.size(), 10'000);
  }
}

void ExpectRefusal(const std::string& source, std::string_view words,
                   Target target = Target::kSpirv) {
  OnSmallStack([&] {
    const Result result = CompileFor(target, source);
    ASSERT_EQ(result.status, Status::kRejected) << words;
    EXPECT_THAT(result.diagnostics[0].message, HasSubstr(words));
    EXPECT_THAT(result.diagnostics[0].message, HasSubstr("limit of"));
    EXPECT_NE(result.diagnostics[0].line, 0) << words;
  });
}

TEST(WgslLimits, SizeAndDepthAreRefusedByName) {
  ExpectRefusal(std::string(wgsl_limits::kMaxSourceBytes + 1, ' '), "the source is longer");
  ExpectRefusal("const " + std::string(wgsl_limits::kMaxNameBytes + 1, 'a') + " = 1;",
                "this name is longer");
  ExpectRefusal(Shader(Repeat("{", 5000)), "blocks and 'else if' clauses nest");
  ExpectRefusal(Shader(Nest("{", "x = " + Nest("(", "1", ")", 130) + ';', "}", 130)), "brackets");
  ExpectRefusal(Shader("x = x" + Repeat("+x", 5000) + ';'), "this expression nests");
  ExpectRefusal(Shader("x = " + Nest("array<u32, ", "1", ">()[0]", 250) + ';'),
                "this expression nests");
}

TEST(WgslLimits, GrowthIsRefusedByName) {
  const std::string doubling = "struct S0 { a: vec3u }" + Repeat("struct S$ { a: S#, b: S# }", 24);
  const std::string atomics = "struct S0 { a: atomic<u32> }" + doubling.substr(22);
  const std::string table = "const c0 = 1u;" + Repeat("const c$ = array(c#, c#);", 28);
  ExpectRefusal(Shader("g = g;", Concat(doubling, kStorage, "S24;")), "more parts", Target::kMsl);
  ExpectRefusal(Shader("let c = g;", Concat(doubling, kStorage, "S24;")), "more parts");
  ExpectRefusal(Shader("let c = *bufferView<S24>(&g, 0);", Concat(doubling, kStorage, "buffer;")),
                "more parts");
  ExpectRefusal(Shader("_ = &w;", atomics + "var<workgroup> w: S24;"), "more parts");
  ExpectRefusal(Shader("x = c28" + Repeat("[x]", 28) + ';', table), "written out", Target::kMsl);
  ExpectRefusal(Concat(Repeat("var<private> p$: u32;", 800), "fn f() {", Repeat("p$++;", 800), '}',
                       Repeat("@fragment fn e$() { f(); }", 800)),
                "the entry points together");
  ExpectRefusal(Shader(Repeat("f();", 2100), Concat(Repeat("var<private> p$: u32;", 1000),
                                                    "fn f() {", Repeat("p$++;", 1000), '}')),
                "passing each function", Target::kOpenCl);
  ExpectRefusal(Shader(Concat(Repeat("var v$ = 0;", 21000),
                              Nest("while x < 9 {", Repeat("v$++;", 21000), "}", 250),
                              "workgroupBarrier();")),
                "uniformity analysis");
}

// `depth` structs in each other, the outermost in a buffer.
std::string NestedStructs(std::string_view member, int depth) {
  return Concat("struct S0 { ", member, ": u32 }",
                Repeat(Concat("struct S$ { ", member, ": S# }"), depth - 1), kStorage, 'S',
                depth - 1, ';');
}

TEST(WgslLimits, SoIsGrowthOfTheCode) {
  const std::string member(128, 'm');
  ExpectRefusal(
      Shader(Concat("let p = &g", Repeat('.' + member, 250), ';', Repeat("*p = 1;", 2500)),
             NestedStructs(member, 250)),
      "the code takes more bytes", Target::kMsl);
  ExpectRefusal(Shader(Repeat("f();", 2100),
                       Concat(Repeat("@group(1) @binding($) var<storage> b$: array<u32>;", 1000),
                              "fn f() {", Repeat("out[0] += b$[1];", 1000), '}')),
                "the lengths that it needs", Target::kOpenCl);
}

TEST(WgslLimits, SoIsWorkThatAFewBytesRepeat) {
  if (kDebugBuild) GTEST_SKIP() << "the limits take minutes to reach without optimization";
  const std::string products = Repeat("x = u32((m" + Repeat("*m", 400) + ")[0].x);", 250);
  ExpectRefusal("enable f16;" + Shader(products, "@group(0) @binding(1) var<uniform> m: mat4x4h;"),
                "spelling out");
  // A rotation, whose powers all differ and stay finite.
  ExpectRefusal(Concat("const m = mat4x4(.6, .8, 0, 0, -.48, .36, .8, 0, .384, -.288, .36, .8,"
                       "-.512, .384, -.48, .6); const c0 = m;",
                       Repeat("const c$ = c#" + Repeat("*m", 400) + ';', 250)),
                "their evaluation");

  const std::string deep = "var w: " + Nest("array<", "u32", ", 1>", 250) + ';';
  ExpectRefusal(Shader(Concat(deep, "let p = &w", Repeat("[0]", 250), ';', Repeat("f(p);", 8100)),
                       "fn f(p: ptr<function, u32>) {}"),
                "for each pointer");
  ExpectRefusal(Shader(Concat(deep, "let c = w; let a = c", Repeat("[0]", 249), ';',
                              Repeat("x = a[x];", 16100))),
                "spelling out");
}

TEST(WgslLimits, SpirvIsValidOrRefused) {
  const auto messages = [](const std::string& source) {
    return Messages(Compile({Language::kWgsl, "limit.wgsl", source}, {.validate = true}));
  };
  const auto structs = [](int depth) {
    return Shader("x = g" + Repeat(".a", depth) + ';', NestedStructs("a", depth));
  };
  const auto arrays = [](int depth) {
    return Shader("x = g" + Repeat("[0]", depth) + ';',
                  Concat("alias A0 = u32;", Repeat("alias A$ = array<A#, 1>;", depth), kStorage,
                         'A', depth, ';'));
  };
  EXPECT_EQ(messages(structs(spirv::kMaxStructDepth - 1)), "");
  EXPECT_EQ(messages(arrays(spirv::kMaxIndices - 1)), "");
  EXPECT_THAT(messages(arrays(spirv::kMaxIndices)),
              HasSubstr(Concat("at most ", spirv::kMaxIndices, " indices")));
  EXPECT_THAT(messages(Shader("_ = &g;", NestedStructs("a", spirv::kMaxStructDepth))),
              HasSubstr(Concat("at most ", spirv::kMaxStructDepth, " levels of structs")));
  EXPECT_THAT(messages(Shader(Repeat("p$++;", spirv::kMaxGlobalVariables),
                              Repeat("var<private> p$: u32;", spirv::kMaxGlobalVariables))),
              HasSubstr(Concat("at most ", spirv::kMaxGlobalVariables, " variables")));
  EXPECT_EQ(messages(Shader("x = u[x];",
                            "@group(0) @binding(1) var<uniform> u: array<u32, 1073741823>;")),
            "");
}

TEST(WgslLimits, NamesThatAreCutOrRespelledStayApart) {
  const std::string stem(200, 'n');
  std::string source;
  for (const std::string& name :
       std::vector<std::string>{"é", "uc3a9", "_A", "A", "rf_x", "my_rf_x", stem + 'a', stem + 'b',
                                "stage1", "stage3"}) {
    Append(source, "@fragment fn ", name,
           "(@location(0) a: f32) -> @location(0) f32 { return a; }");
  }
  const Result result = Compile({Language::kWgsl, "names.wgsl", source}, {.target = Target::kMsl});
  ASSERT_EQ(Messages(result), "");
  std::set<std::string> structs;
  std::istringstream lines(result.code);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("struct ")) structs.insert(line);
  }
  EXPECT_EQ(structs.size(), 20);
}

TEST(WgslLimits, WarningsStopButErrorsGoOn) {
  const Result result =
      Check({Language::kWgsl, "noisy.wgsl",
             Repeat("diagnostic(off, rule$);", 3 * limits::kMaxMessages) + "const a = b;"});
  ASSERT_EQ(result.diagnostics.size(), limits::kMaxMessages + 2);
  EXPECT_THAT(result.diagnostics[limits::kMaxMessages].message, HasSubstr("unknown name 'b'"));
  EXPECT_THAT(result.diagnostics.back().message, HasSubstr("warnings are not shown"));
  size_t quoted_bytes = 0;
  for (const Diagnostic& diagnostic : result.diagnostics) {
    quoted_bytes += diagnostic.source_line.size();
  }
  EXPECT_LE(quoted_bytes, limits::kMaxQuotedBytes);
}

}  // namespace
}  // namespace refract
