// The order of WGSL's errors, and the ones that say what to write instead.
#include <gtest/gtest.h>

#include <string>

#include "base/concat.h"
#include "refract/compiler.h"

namespace refract {
namespace {

// "line: message" for each diagnostic.
std::string Lines(std::string_view text) {
  std::string lines;
  for (const Diagnostic& diagnostic : Check({Language::kWgsl, "a.wgsl", text}).diagnostics) {
    Append(lines, lines.empty() ? "" : "\n", diagnostic.line, ": ", diagnostic.message);
  }
  return lines;
}

TEST(WgslMessages, ComeInLineOrderWithTheirNotes) {
  EXPECT_EQ(Lines("fn f() { _ = a; _ = c; }\nconst c = b;"),
            "1: unknown name 'a'\n2: unknown name 'b'");
  EXPECT_EQ(Lines("fn f(p: u32) {\nlet p = 1; }\nconst c = 01;"),
            "2: 'p' is already declared\n1: it was first declared here\n"
            "3: a whole number cannot have a leading zero");
}

TEST(WgslMessages, SuggestTakingAnAddress) {
  const std::string start =
      "var<workgroup> n: array<atomic<u32>, 2>;"
      "@group(0) @binding(0) var<storage> a: array<u32>;"
      "fn g(i: u32, p: ptr<function, u32>) {} fn f() { var x = 0u; ";
  EXPECT_EQ(Lines(start + "atomicAdd(n[1], 1u); }"),
            "1: 'atomicAdd' takes a pointer here; write '&n[1]'");
  EXPECT_EQ(Lines(start + "_ = arrayLength(a); }"),
            "1: 'arrayLength' takes a pointer here; write '&a'");
  EXPECT_EQ(Lines(start + "g(x, x); }"), "1: 'g' takes a pointer here; write '&x'");
  EXPECT_EQ(Lines(start + "g(x, &x); atomicAdd(&n[1], x); }"), "");
}

TEST(WgslMessages, TranslateDeclarationsFromC) {
  const std::string start = "1: a declaration is written ";
  EXPECT_EQ(Lines("fn f() { float y = 1.0; }"), start + "'var y: f32'");
  EXPECT_EQ(Lines("fn f() { Light y; }"), start + "'var y: Light'");
  EXPECT_EQ(Lines("fn f(vec3 y) {}"), start + "'y: vec3f'");
  EXPECT_EQ(Lines("struct S { uint y; }"), start + "'y: u32'");
  EXPECT_EQ(Lines("const float y = 1.0;"), start + "'const y: f32'");
  EXPECT_EQ(Lines("int y;"), start + "'var<private> y: i32'");
}

TEST(WgslMessages, OtherDialectsGetOneError) {
  EXPECT_EQ(Lines("#include \"lights.wgsl\"\r\nfn f() { shade(); }"),
            "1: WGSL has no preprocessor; compile the source as WESL, and write "
            "'import package::file::name;'");
  EXPECT_EQ(Lines("var<push_constant> c: u32;\nfn f() -> u32 { return c; }"),
            "1: unknown name 'push_constant'; WGSL calls it 'immediate'");
}

TEST(WgslMessages, NameTheMemberThatCannotBeShared) {
  EXPECT_EQ(
      Lines("struct Light { power: f32,\non: bool }\nstruct Scene { n: u32,\nlights: array<Light, "
            "2> }\n"
            "@group(0) @binding(0) var<uniform> scene: Scene;"),
      "5: 'Scene' cannot be stored in 'uniform' memory: 'bool' cannot be shared with the host\n"
      "4: the member 'lights' of 'Scene' is 'array<Light, 2>'\n"
      "2: the member 'on' of 'Light' is 'bool'");
}

}  // namespace
}  // namespace refract
