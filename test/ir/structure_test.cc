#include <gmock/gmock.h>

#include <utility>

#include "base/concat.h"
#include "ir/rewrite.h"
#include "ir/text/text.h"
#include "ir/validator.h"

namespace refract::ir {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Module ParseText(const std::string& text) {
  SourceSet sources;
  return Parse(sources.Add("case", text));
}

TEST(TextForm, ReadsBackEveryConstruct) {
  const std::string text = R"(struct $Node size 32 align 16 {
  position: vec3<f32> at 0
  next: ptr<storage, $Node> at 16
}
union $Pun size 4 align 4 {
  f: f32 at 0
  bytes: array<u8, 4> at 0
}

override @n: u32 id 7 = mul<u32>(@m, 2u)
override @m: u32
global @nodes: ptr<storage, array<$Node>, read> binding 1 2 aliased coherent
global @tile: ptr<workgroup, array<atomic<i32>, @n>> zeroed
global @pun: ptr<private, $Pun> = $Pun(f32(2143289344))
global @image: ptr<handle, texture<storage, 2d, u32, arrayed, write, r32uint>, read> binding 0 0
global @color: ptr<output, vec4<f16>> location 0 blend_source 1 linear centroid

func @pick(%x: i32, %x.1: mat2x3<f32>) -> i64 builtin pick {
  loop checked {
    switch %x {
      case 1i, -2i {
        continue
      }
      case default {
        break
      }
    }
  } continuing {
    break_unless true
  }
  %1: i64 = if false {
    yield -9223372036854775808i64
  } else {
    unreachable
  }
  return %1
}

func @main() {
  %1: texture<storage, 2d, u32, arrayed, write, r32uint> = load @image
  texture_store checked %1, _, vec2<i32>(1i), 0u, _, _, _, _, _, _, _, _, vec4<u32>()
  %2: i64 = call @pick, 0i, mat2x3<f32>()
}
entry compute @main as start workgroup_size @n, 1u, 1u strict_floats
)";
  Module module = ParseText(text);
  EXPECT_EQ(Validate(module), "");
  EXPECT_EQ(Print(module), text);
}

TEST(TextForm, RefusesBadSyntax) {
  EXPECT_THAT([] { ParseText("func @f() { frobnicate }"); },
              ThrowsMessage<Refusal>("expected an op, not 'frobnicate'"));
  EXPECT_THAT([] { ParseText("func @f() { return %x }"); },
              ThrowsMessage<Refusal>(HasSubstr("defined above")));
  EXPECT_THAT([] { ParseText("func @f("); }, ThrowsMessage<Refusal>(HasSubstr("expected")));
}

TEST(Validator, FindsEachFault) {
  const std::initializer_list<std::pair<std::string_view, std::string_view>> cases = {
      {"%a: i32 = add 1i, 1u", "'add' does not take (i32, u32)"},
      {"%a: u32 = add 1i, 1i", "the result is i32, not u32"},
      {"%a: vec3<f32> = construct 1.0f, 2.0f", "'construct' does not take"},
      {"%i: i32 = load %p\n%a: vec2<i32> = insert vec2<i32>(1i, 2i), %i, 3i",
       "'insert' does not take"},
      {"store %p, 1i", "'store' does not take"},
      {"if true {\n%a: i32 = load %p\n}\n%b: i32 = neg %a", "not visible"},
      {"loop {\nif true { continue }\n%a: bool = not true\n} continuing { break_unless %a }",
       "not visible"},
      {"return\nreturn", "follows a terminator"},
      {"break", "nothing for it to leave"},
      {"loop {} continuing { if true { break } }", "leaves a continuing block"},
      {"loop { if true { break_unless true } }", "neither directly"},
      {"%a: i32 = if true { yield 1i }", "does not yield"},
      {"switch 1i { case 1i {} }", "exactly one default"},
      {"switch 1i { case 1i {} case 1i, default {} }", "same label"},
      {"return 1i", "wrong type"},
      {"}\nfunc @g() -> i32 { loop { break }", "without returning"},
  };
  for (const auto& [body, fault] : cases) {
    Module module = ParseText(Concat("func @f(%p: ptr<storage, i32, read>) {\n", body, "\n}"));
    EXPECT_THAT(Validate(module), HasSubstr(fault)) << body;
  }
}

TEST(Function, UsesLookThroughReplacements) {
  Module module =
      ParseText("func @f(%x: i32) -> i32 {\n%a: i32 = neg %x\n%b: i32 = abs %a\nreturn %b\n}");
  ForEach(module, {Op::kNeg, Op::kAbs}, [](Builder& b, InstId inst) {
    const Value x = b.function().operand(inst, 0);
    b.function().Replace(inst, b.Emit(Op::kMul, {x, x}));
  });
  EXPECT_EQ(Print(module),
            "func @f(%x: i32) -> i32 {\n  %a: i32 = mul %x, %x\n  %b: i32 = mul %a, %a\n  return "
            "%b\n}\n");
}

TEST(Function, ClonesABlockIntoItself) {
  Module module = ParseText("func @f(%x: bool) {\n%a: bool = not %x\nif %a { discard }\n}");
  Function& function = module[module.functions[0]];
  Builder builder(module, function);
  IdMap<InstId, Value> copies;
  copies[function.parameters[0]] = module.Bool(true);
  CloneBlock(builder, function, Function::body(), copies);
  EXPECT_THAT(
      Print(module),
      testing::EndsWith("  }\n  %a.1: bool = not true\n  if %a.1 {\n    discard\n  }\n}\n"));
}

TEST(Prune, KeepsWhatEntryPointsReachWithCalleesFirst) {
  Module module = ParseText(R"(
global @unused: ptr<private, i32>
global @table: ptr<constant, i32, read> = 1i
global @tables: ptr<constant, array<ptr<constant, i32, read>, 1>, read> = array<ptr<constant, i32, read>, 1>(@table)
func @main() { call @leaf }
func @dead() { store @unused, 1i }
func @leaf() { %a: array<ptr<constant, i32, read>, 1> = load @tables }
entry compute @main
)");
  Prune(module);
  EXPECT_THAT(module.functions, testing::ElementsAre(FunctionId(2), FunctionId(0)));
  EXPECT_THAT(module.globals, testing::ElementsAre(GlobalId(1), GlobalId(2)));
}

TEST(Prune, RefusesRecursion) {
  Module module = ParseText("func @main() { call @f }\nfunc @f() { call @f }\nentry compute @main");
  EXPECT_THAT([&] { Prune(module); }, ThrowsMessage<Refusal>(HasSubstr("'f' is recursive")));
}

}  // namespace
}  // namespace refract::ir
