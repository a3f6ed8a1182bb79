// What test/run/text cannot show by running: reflection, refusals and the form of the text.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "api/reflect.h"
#include "backend/msl/msl.h"
#include "backend/msl/reserved_names.h"
#include "backend/msl/spellings.h"
#include "backend/opencl/opencl.h"
#include "base/ascii.h"
#include "base/concat.h"
#include "ir/op_table.h"
#include "ir/text/text.h"
#include "support/emit.h"

namespace refract {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

struct Output {
  std::string code;
  Reflection reflection;
};

// Compiles IR text in which @main is a compute entry point.
Output Compile(const BackEnd& back_end, const std::string& text, const Options& options = {},
               const std::string& file_name = "test.rir") {
  SourceSet sources;
  ir::Module module =
      ir::Parse(sources.Add(file_name, text + "\nentry compute @main workgroup_size 1u, 1u, 1u\n"));
  return {test::Emit(back_end, module, options, sources), Reflect(module, {}, {})};
}

TEST(Writers, ParenthesizeOnlyWhereCOrAReaderNeedsIt) {
  const std::string text = R"(
func @main(%out: ptr<storage, u32>, %a: u32, %b: u32) {
  %1: u32 = sub %a, %b
  %2: u32 = sub %1, %a
  %3: u32 = sub %b, %2
  store %out, %3
  %4: u32 = mul %a, %b
  %5: u32 = and %4, %b
  %6: u32 = and %5, %a
  %7: u32 = or %6, %b
  store %out, %7
  %8: u32 = neg %a
  %9: u32 = neg %8
  store %out, %9
})";
  const std::string code = Compile(opencl::kBackEnd, text).code;
  EXPECT_THAT(code, HasSubstr("*out = b - (a - b - a);"));
  EXPECT_THAT(code, HasSubstr("*out = ((a * b) & b & a) | b;"));
  EXPECT_THAT(code, HasSubstr("*out = -(-a);"));
}

TEST(Writers, SplitADeepExpressionAndWrapItsLines) {
  std::string text =
      "func @main(%out: ptr<storage, f32>, %multiplier: f32) {\n%0: f32 = load %out\n";
  for (int index = 1; index <= 2000; ++index) {
    Append(text, '%', index, ": f32 = mul %multiplier, %", index - 1, '\n');
  }
  int depth = 0;
  int column = 0;
  for (const char c : Compile(opencl::kBackEnd, text + "store %out, %2000\n}").code) {
    depth += c == '(' ? 1 : c == ')' ? -1 : 0;
    column = c == '\n' ? 0 : column + 1;
    ASSERT_LE(depth, 16);
    ASSERT_LE(column, 100);
  }
}

TEST(Writers, QuoteTheFileNameInALineDirective) {
  const std::string text = "func @main(%out: ptr<storage, u32>) {\n  store %out, 1u\n}";
  EXPECT_THAT(Compile(msl::kBackEnd, text, {.source_lines = true}, "a\"b\\\n.rir").code,
              HasSubstr("\n#line 2 \"a\\\"b\\\\\\012.rir\"\n  *out = 1u;"));
}

TEST(Writers, CallABuiltinOnlyWhereTheTargetHasIt) {
  const std::string text = R"(
func @own_cbrt(%x: f32) -> f32 builtin cbrt {
  %1: f32 = mul precise %x, %x
  return %1
}
func @main(%out: ptr<storage, f32>, %x: f32) {
  %1: f32 = call @own_cbrt, %x
  store %out, %1
})";
  const std::string opencl = Compile(opencl::kBackEnd, text).code;
  EXPECT_THAT(opencl, HasSubstr("*out = cbrt(x);"));
  EXPECT_THAT(opencl, Not(HasSubstr("own_cbrt")));

  const Output metal = Compile(msl::kBackEnd, text);
  EXPECT_THAT(metal.code, HasSubstr("own_cbrt(float x) {\n  #pragma STDC FP_CONTRACT OFF\n"));
  EXPECT_TRUE(metal.reflection.entry_points[0].needs_safe_math);
}

TEST(Msl, ReflectsWhereEachArgumentGoes) {
  const std::string text = R"(
func @main(%flag: u8, %out: ptr<storage, vec3<u32>>, %tile: ptr<workgroup, u32>, %v: vec3<f32>) {
  %1: vec3<u32> = global_offset
  store %out, %1
})";
  const EntryPoint entry = Compile(msl::kBackEnd, text).reflection.entry_points[0];
  const auto expect = [](Slot slot, Slot::Kind kind, uint32_t index, uint32_t offset) {
    EXPECT_EQ(slot.kind, kind);
    EXPECT_EQ(slot.index, index);
    EXPECT_EQ(slot.offset, offset);
  };
  EXPECT_EQ(entry.target_name, "main_");
  ASSERT_EQ(entry.resources.size(), 4);
  expect(entry.resources[0].slot, Slot::Kind::kBlock, 1, 0);
  expect(entry.resources[1].slot, Slot::Kind::kBuffer, 0, 0);
  expect(entry.resources[2].slot, Slot::Kind::kThreadgroup, 0, 0);
  expect(entry.resources[3].slot, Slot::Kind::kBlock, 1, 16);
  ASSERT_EQ(entry.hidden_arguments.size(), 1);
  EXPECT_EQ(entry.hidden_arguments[0].kind, HiddenArgument::Kind::kGlobalOffset);
  expect(entry.hidden_arguments[0].slot, Slot::Kind::kBlock, 1, 32);
  ASSERT_EQ(entry.blocks.size(), 1);
  expect(entry.blocks[0].slot, Slot::Kind::kBlock, 1, 0);
  EXPECT_EQ(entry.blocks[0].size, 48);
}

TEST(Msl, RefusesWhatMetalLacks) {
  const auto refusal = [](const std::string& text, const std::string& message) {
    EXPECT_THAT([&] { Compile(msl::kBackEnd, text); }, ThrowsMessage<Refusal>(HasSubstr(message)));
  };
  refusal("func @main(%p: ptr<storage, f64>) {\n}", "'double'");
  refusal("func @main(%p: ptr<storage, u64>) {\n%1: u64 = atomic_add %p, 1u64\n}", "64-bit atomic");

  std::string many_tiles = "func @main(%count: u32";
  for (int index = 0; index < 32; ++index)
    Append(many_tiles, ", %p", index, ": ptr<workgroup, u32>");
  refusal(many_tiles + ") {\n}", "31 threadgroup slots");
}

// A name of the source's hides Metal's, so it must never be one that the output calls.
TEST(Msl, ReservesEveryFunctionThatAnOpIsSpelledWith) {
  for (const text::Spelling& row : msl::kSpellings.rows()) {
    if (ir::kInvocationOps.Has(row.op)) continue;  // These are attributes.
    for (const std::string_view name : {row.floats, row.integers}) {
      if (name.empty() || !IsWordCharacter(name.front())) continue;
      EXPECT_TRUE(text::CommonReservation(name) != text::Reservation::kFree ||
                  msl::ReservationOf(name) != text::Reservation::kFree)
          << name;
    }
  }
}

TEST(Msl, FencesFromVersion32) {
  EXPECT_THAT(Compile(msl::kBackEnd, "func @main() {\nfence\n}").code,
              HasSubstr("#if __METAL_VERSION__ >= 320"));
  EXPECT_THAT(Compile(msl::kBackEnd, "func @main() {\nfence\n}", {.msl_version = 320}).code,
              HasSubstr("atomic_thread_fence("));
}

}  // namespace
}  // namespace refract
