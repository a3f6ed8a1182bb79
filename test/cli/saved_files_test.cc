// Files as people save and name them.

#include "cli/command_fixture.h"
#include "support/saved_forms.h"

namespace refract {
namespace {

using ::testing::HasSubstr;

using SavedFiles = CommandTest;

TEST_F(SavedFiles, GiveTheSameOutputAndPlaces) {
  const std::string shader = "@diagnostic(warning, nonsense) fn f() {}" + std::string(kScaleShader);
  const std::string compile = "refract compile 'mes données/Scale.WGSL' -g --to spvasm";
  Write("mes données/Scale.WGSL", shader);
  const std::string plain = Expect(0, compile);
  EXPECT_THAT(plain, HasSubstr("Scale.WGSL:1:22: warning: "));
  for (const auto& [name, text] : SavedForms(shader)) {
    Write("mes données/Scale.WGSL", text);
    EXPECT_EQ(Expect(0, compile), plain) << name;
  }
}

TEST_F(SavedFiles, HoldTheSameExpectationsAndGoldens) {
  const std::string test = "//@ golden msl\n\n#include \"k.h\"\n#warning here //@ warning here\n";
  const std::string header = "kernel void k(global int* x) { *x = 1; }\n";
  Write("k.CL", test);
  Write("k.h", header);
  Expect(0, "refract test . --update");
  const std::string golden = Read("k.CL.golden.metal");

  for (const SavedForm& form :
       {SavedForm{"k.CL", test}, {"k.h", header}, {"k.CL.golden.metal", golden}}) {
    const auto& [file, plain] = form;
    for (const auto& [name, text] :
         plain == golden ? SavedForms(plain) : SavedFormsOfOpenCl(plain)) {
      Write(file, text);
      EXPECT_THAT(Expect(0, "refract test ."), HasSubstr("2 passed")) << file << ", " << name;
    }
    for (const auto& [name, text] : Utf16Forms(plain)) {
      Write(file, text);
      EXPECT_THAT(Expect(1, "refract test ."), HasSubstr("UTF-16")) << file << ", " << name;
    }
    Write(file, plain);
  }
}

TEST_F(SavedFiles, InUtf16AreInTheDiagnosticsFile) {
  Write("a.wgsl", Utf16Forms(kScaleShader).front().text);
  EXPECT_THAT(Expect(1, "refract check a.wgsl --diagnostics - 2>/dev/null"), HasSubstr("UTF-16"));
}

TEST_F(SavedFiles, ThatAreHugeOrEndlessAreRefused) {
  for (const std::string script :
       {"truncate -s 1G a.cl; refract check a.cl", "refract check --from wgsl /dev/zero"}) {
    EXPECT_THAT(Expect(2, script), HasSubstr("longer than the limit"));
  }
}

}  // namespace
}  // namespace refract
