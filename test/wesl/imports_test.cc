#include "wesl/tree.h"

namespace refract {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using Imports = Tree;
using Wildcards = Tree;
using Visibility = Tree;

TEST_F(Imports, EveryFormOfPathFindsItsDeclaration) {
  root = "a/main.wesl";
  options.wesl.packages = {{"package", "."}};
  files = {{"package.wesl", "const top = 1;"},
           {"a/near.wesl", "const x = 2; const y = 3;"},
           {"b/filter.wgsl", "const x = 4;"},
           {"b.wesl", "const x = 5;"},
           {"b.wgsl", "const x = 0;"}};
  EXPECT_EQ(Messages(R"(
      import super::near::{x, y as z,};
      import package::{b, b::filter};
      import super::super::top;
      const_assert top == 1 && x == 2 && z == 3 && filter::x == 4 && b::x == 5;
      const_assert package::top + super::near::y + b::filter::x == 8;)"),
            "");
}

TEST_F(Imports, EachModuleHasItsOwnNames) {
  files = {{"a.wesl", "const n = 1; const min = 7; const a = n + min;"},
           {"b.wesl", "const n = 2; const b = min(n, 9);"}};
  EXPECT_EQ(
      Messages("const n = 3; const_assert package::a::a == 8 && package::b::b == 2 && n == 3;"),
      "");
  EXPECT_EQ(
      Messages("const x = package::a::a + n;"),
      "main.wesl:1:27: error: unknown name 'n'; another module declares it, but this one does "
      "not import it");
}

TEST_F(Imports, OnlyWhatIsUsedIsReadAndChecked) {
  files = {{"a.wesl", "import package::missing::m; const x = 1; fn unused() { m(1 + true); }"},
           {"b.wesl", "const_assert false; const y = 1;"}};
  EXPECT_EQ(Messages("import package::{a::x, b::y, nowhere::z}; const_assert x == 1;"), "");
  EXPECT_FALSE(reads.contains("b.wesl"));
  EXPECT_EQ(Messages("const z = package::b::y;"), "b.wesl:1:14: error: this assertion is false");
}

TEST_F(Imports, ModulesMayFormACycleButConstantsMayNot) {
  files = {{"a.wesl",
            "import package::main::{one, loop_back};\nconst two = one + 1;\nconst a = loop_back;"}};
  EXPECT_EQ(Messages("const one = 1; const_assert package::a::two == 2;"), "");
  EXPECT_EQ(Messages("const loop_back = package::a::a;"),
            "main.wesl:1:7: error: 'loop_back' depends on itself\n"
            "main.wesl:1:19: note: 'loop_back' uses 'a' here\n"
            "a.wesl:3:11: note: 'a' uses 'loop_back' here");
}

TEST_F(Imports, WhatIsMissingIsLocated) {
  files = {{"a.wesl", "import package::b::hidden;\nconst shade = 1;\n@if(X) const gone = 2;"}};
  EXPECT_EQ(Messages("import package::b::x;\nconst y = x;"),
            "main.wesl:1:8: error: cannot import from 'package::b': there is no file 'b.wesl' or "
            "'b.wgsl'");
  EXPECT_EQ(Messages("const y = package::a::shad;"),
            "main.wesl:1:11: error: 'package::a' does not declare 'shad'; did you mean 'shade'?");
  EXPECT_EQ(Messages("const y = package::a::gone;"),
            "main.wesl:1:11: error: 'package::a' does not declare 'gone'\n"
            "a.wesl:3:14: note: a condition removes it here");
  EXPECT_EQ(Messages("const y = package::a::hidden;"),
            "main.wesl:1:11: error: 'package::a' does not declare 'hidden'\n"
            "a.wesl:1:8: note: it imports that name here, but only a public import exports it");
  EXPECT_EQ(Messages("const y = other::a::x;"),
            "main.wesl:1:11: error: cannot import from 'other::a': the package 'other' is unknown");
  EXPECT_EQ(Messages("const y = super::super::x;"),
            "main.wesl:1:11: error: cannot import from 'super::super': 'super' goes above the root "
            "of the package");
}

TEST_F(Imports, ANameIsBoundOnce) {
  EXPECT_EQ(Messages("import a::x;\nimport b::x;"),
            "main.wesl:2:8: error: 'x' is already imported\n"
            "main.wesl:1:8: note: it was first imported here");
  EXPECT_EQ(Messages("import a::x;\nfn x() {}"),
            "main.wesl:2:4: error: 'x' is already imported\n"
            "main.wesl:1:8: note: it was first imported here");
}

TEST_F(Imports, WrongSyntaxGetsOneError) {
  const std::pair<std::string, std::string> cases[] = {
      {"import *;", "8: error: '*' must follow the path of a module"},
      {"import a::{};", "12: error: expected a name, found '}'"},
      {"import a::super::b;", "11: error: expected a name, found the keyword 'super'"},
      {"import a as b::c;", "14: error: expected ';', found '::'"},
      {"public import a::*;", "18: error: a public import must name each item"},
      {"fn f() {} import a;",
       "11: error: an import must come before all directives and declarations"},
      {"const filter = 1;", "7: error: 'filter' is a reserved word"},
  };
  for (const auto& [source, message] : cases) EXPECT_EQ(Messages(source), "main.wesl:1:" + message);
}

TEST_F(Imports, ErrorsPointAtTheFileThatWasWritten) {
  files = {{"syntax.wesl", "\nfn f( {}"},
           {"types.wesl", "\n\nfn f() -> u32 { return 1.5; }"},
           {"wait.wesl", "fn wait() { workgroupBarrier(); }"}};
  EXPECT_EQ(Messages("fn g() { package::syntax::f(); }"),
            "syntax.wesl:2:7: error: expected a parameter's name, found '{'");
  EXPECT_THAT(Messages("fn g() { _ = package::types::f(); }"),
              testing::StartsWith("types.wesl:3:24: error: "));
  EXPECT_EQ(Messages("@compute @workgroup_size(2) fn g(@builtin(local_invocation_index) i: u32) {\n"
                     "  if i == 0 { package::wait::wait(); }\n}"),
            "main.wesl:2:15: error: 'package::wait::wait' must be called in uniform control flow\n"
            "wait.wesl:1:13: note: 'package::wait::wait' leads to this call of 'workgroupBarrier'\n"
            "main.wesl:1:67: note: the input 'i' may differ between invocations\n"
            "main.wesl:2:6: note: control flow depends on that here");
}

TEST_F(Imports, AFilterHoldsInItsOwnModuleAndTheRootsHoldsInAll) {
  const std::string slope = "fn slope(x: f32) -> f32 { if x > 0 { return dpdx(x); } return 0; }";
  const std::string shade = "@fragment fn shade(@location(0) x: f32) -> @location(0) f32 { return ";
  const std::string off = "diagnostic(off, derivative_uniformity);";
  files = {{"strict.wesl", slope}, {"lax.wesl", off + slope}};
  EXPECT_EQ(Messages(shade + "package::lax::slope(x); }"), "");
  EXPECT_THAT(Messages(shade + "package::lax::slope(x) + package::strict::slope(x); }"),
              HasSubstr("error: "));
  EXPECT_EQ(Messages(off + shade + "package::strict::slope(x); }"), "");
}

TEST_F(Wildcards, RankBetweenDeclarationsAndBuiltins) {
  files = {{"a.wesl", "const x = 1; const y = 2; const max = 3; private const p = 4;"},
           {"b.wesl", "const y = 5; const p = 6;"}};
  const std::string both = "import package::a::*;\nimport package::b::*;\n";
  EXPECT_EQ(Messages(both + "const_assert x == 1 && max == 3 && p == 6;"), "");
  EXPECT_EQ(Messages(both + "const z = y;"),
            "main.wesl:3:11: error: 'y' is ambiguous, because two wildcard imports bring it in; "
            "import one of them by name\n"
            "a.wesl:1:20: note: it may mean this\n"
            "b.wesl:1:7: note: or this");
  EXPECT_EQ(Messages(both + "import package::b::y; const_assert y == 5;"), "");
  EXPECT_EQ(Messages(both + "const x = 9; const_assert x == 9;"),
            "main.wesl:3:7: warning: 'x' hides a name that a wildcard imports [wildcard_shadow]\n"
            "main.wesl:1:8: note: the wildcard is here");
  EXPECT_EQ(Messages(both + "@diagnostic(off, wildcard_shadow) const x = 9;"), "");
  EXPECT_EQ(Messages(both + "diagnostic(off, wildcard_shadow); const x = 9;"), "");
}

TEST_F(Wildcards, AcrossPackagesNeedConsent) {
  options.wesl.packages = {{"lib", "lib"}, {"middle", "middle"}};
  files = {{"lib/closed.wesl", "public const x = 1;"},
           {"lib/open.wesl", "@!wildcardable; public const x = 2;"},
           {"lib/shadow.wesl", "@!wildcardable; public const min = 3;"},
           {"middle/package.wesl", "import lib::open::*; public const y = x;"}};
  EXPECT_EQ(Messages("import lib::open::*; const_assert x == 2;"), "");
  EXPECT_EQ(Messages("import lib::closed::*;"),
            "main.wesl:1:8: error: 'lib::closed' is in another package, and is not @!wildcardable "
            "[unsupported_wildcard]");
  EXPECT_EQ(Messages("@diagnostic(off, unsupported_wildcard) import lib::closed::*; const y = x;"),
            "");
  EXPECT_EQ(Messages("const z = middle::y;"),
            "middle/package.wesl:1:8: error: a library must name each item that it imports from "
            "another package [cross_package_wildcard]");
  EXPECT_EQ(Messages("const z = lib::shadow::min;"),
            "lib/shadow.wesl:1:30: warning: 'min' hides WGSL's own from a module that imports all "
            "of this one [builtin_shadow]");
}

TEST_F(Visibility, HasThreeLevels) {
  options.wesl.packages = {{"lib", "lib"}};
  files["a.wesl"] = files["lib/a.wesl"] =
      "public const open = secret;\nconst inner = 2;\nprivate const secret = 3;";
  EXPECT_EQ(Messages("const_assert lib::a::open == 3 && package::a::inner == 2;"), "");
  EXPECT_EQ(
      Messages("const x = lib::a::inner;"),
      "main.wesl:1:11: error: 'inner' is not public, so it is visible only in its own package\n"
      "lib/a.wesl:2:7: note: it is declared here");
  EXPECT_EQ(Messages("const x = package::a::secret;"),
            "main.wesl:1:11: error: 'secret' is private to its module\n"
            "a.wesl:3:15: note: it is declared here");
}

TEST_F(Visibility, CannotBeWidened) {
  files = {
      {"a.wesl", "public const x = 1;\nconst y = 2;\nstruct S { m: u32 }"},
      {"prelude.wesl", "public import super::a::{x as z, y};\npublic import super::prelude::w;"}};
  EXPECT_EQ(Messages("const_assert package::prelude::z == 1;"), "");
  EXPECT_EQ(Messages("const c = package::prelude::y;"),
            "prelude.wesl:1:34: error: 'y' is not public, so a public import cannot export it\n"
            "a.wesl:2:7: note: it is declared here");
  EXPECT_EQ(Messages("const c = package::prelude::w;"),
            "prelude.wesl:2:15: error: the public imports of 'w' form a cycle, and reach no "
            "declaration");
  EXPECT_EQ(Messages("public alias T = package::a::S;"),
            "main.wesl:1:14: error: this alias is more visible than the struct 'S'\n"
            "a.wesl:3:8: note: it is declared here");
}

constexpr const char* kPass = R"(@group(0) @binding(0) public var<storage, read_write> data: u32;
@id(4) public override gain = 2u;
public override count: u32;
@compute @workgroup_size(1) public fn fill() { data = gain * count; })";

TEST_F(Visibility, TheHostSeesWhatTheRootExports) {
  files["lib.wesl"] = kPass;
  options.overrides = {{"n", 3}};
  const std::string source = "public import package::lib::{fill as main, data as out, count as n};";
  const Result result = Build(source);
  ASSERT_EQ(Summarize(result), "");
  ASSERT_THAT(NamesOf(result.reflection.entry_points), ElementsAre("main"));
  EXPECT_THAT(NamesOf(result.reflection.entry_points[0].resources), ElementsAre("out"));
  EXPECT_THAT(NamesOf(result.reflection.overrides), ElementsAre("n"));
  for (const std::string hidden : {"gain", "4"}) {
    options.overrides = {{"n", 3}, {hidden, 1}};
    EXPECT_EQ(Build(source).diagnostics.at(0).code, DiagnosticCode::kInvalidOverride);
  }
}

TEST_F(Visibility, WhatTheHostMustSupplyMustBeExported) {
  files["lib.wesl"] = kPass;
  EXPECT_EQ(Messages("public import package::lib::fill;"),
            "lib.wesl:4:48: error: the host must bind 'data', but the root module has no public "
            "import of it\n"
            "lib.wesl:1:55: note: it is declared here\n"
            "lib.wesl:4:62: error: the host must set 'count', but the root module has no public "
            "import of it\n"
            "lib.wesl:3:17: note: it is declared here");
  EXPECT_EQ(
      Messages("@compute @workgroup_size(1) private fn f() {}"),
      "main.wesl:1:40: error: 'f' cannot be private, because the host must be able to name it");
}

TEST_F(Visibility, AModuleThatMarksNoneIsOpen) {
  options.wesl.packages = {{"lib", "lib"}};
  files["lib/view.wesl"] = files["lib/shaders/view.wesl"] =
      "@group(0) @binding(0) var<uniform> v: u32;";
  const std::string source = "fn v() {} @compute @workgroup_size(1) fn f() { _ = lib::view::v; }";
  const Result result = Build(source);
  ASSERT_EQ(Summarize(result), "");
  EXPECT_THAT(NamesOf(result.reflection.entry_points.at(0).resources), ElementsAre("view_v"));
  files["lib/wesl.toml"] = "edition = '2026_pre'";
  EXPECT_EQ(
      Messages(source),
      "main.wesl:1:52: warning: 'v' is not public, so it is visible only in its own package; "
      "this is allowed only because 'lib/shaders/view.wesl' marks nothing 'public' or 'private'");
}

}  // namespace
}  // namespace refract
