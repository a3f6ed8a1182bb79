// What the options for porting OpenCL C change in the text and the reflection. The files in
// porting/ run such code.
#include <gmock/gmock.h>

#include <algorithm>
#include <string>
#include <string_view>

#include "refract/compiler.h"
#include "support/messages.h"

namespace refract {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr Source kScale = {Language::kOpenCl, "scale.cl", R"(
    kernel void scale(global double* x, char pad, double by) { *x = sin(*x) * by; })"};

Result ToMsl(std::string_view text, Options options = {}) {
  options.target = Target::kMsl;
  options.validate = true;
  return Compile({Language::kOpenCl, "test.cl", text}, options);
}

TEST(MslPorting, RefusesDoublesByDefault) {
  const Result result = ToMsl(kScale.text);
  ASSERT_EQ(result.status, Status::kRejected);
  EXPECT_EQ(result.diagnostics[0].code, DiagnosticCode::kMissingFeature);
  EXPECT_EQ(result.diagnostics[0].line, 2U);
  EXPECT_THAT(result.diagnostics[0].message, HasSubstr("Metal has no 'double'"));
}

TEST(MslPorting, ReflectsADemotedDoubleAsADouble) {
  const Result result = ToMsl(kScale.text, {.msl_demote_doubles = true});
  ASSERT_EQ(Messages(result), "");
  const Reflection& reflection = result.reflection;
  EXPECT_FALSE(reflection.features.Has(Feature::kFp64));
  const Resource& by = reflection.entry_points.at(0).resources.at(2);
  EXPECT_EQ(reflection.types.at(by.type).scalar, ScalarType::kF64);
  EXPECT_EQ(reflection.types.at(by.type).size, 8U);
  EXPECT_EQ(by.slot.offset, 8U);
}

TEST(MslPorting, WarnsOfAConstantThatAFloatCannotHold) {
  const auto messages = [](const std::string& value) {
    return Messages(ToMsl("kernel void k(global double* x) { *x = " + value + "; }",
                          {.msl_demote_doubles = true}));
  };
  EXPECT_THAT(messages("fmin(*x, DBL_MAX)"),
              AllOf(HasSubstr("test.cl:1:"), HasSubstr("too large")));
  EXPECT_THAT(messages("*x + 1e-40"), HasSubstr("too small"));
  EXPECT_EQ(messages("*x * FLT_MAX + FLT_MIN"), "");
  EXPECT_EQ(messages("fmin(*x, HUGE_VAL)"), "");
}

TEST(MslPorting, AProgramDemotesOnlyForTheCompileThatAsks) {
  Options exact;
  exact.features.Remove(Feature::kInt64Atomics);
  Options demoting = exact;
  demoting.target = Target::kMsl;
  demoting.msl_demote_doubles = true;
  ASSERT_TRUE(Compile(kScale, demoting).ok());
  EXPECT_EQ(Program(kScale, exact).Compile(demoting).code, Compile(kScale, demoting).code);
  EXPECT_EQ(Program(kScale, demoting).Compile(exact).code, Compile(kScale, exact).code);
}

TEST(MslPorting, PreciseFunctionsReplaceTheLibrary) {
  constexpr std::string_view kText =
      "kernel void k(global float* x) { *x = sin(x[0]) + exp(x[1]) + pow(x[2], x[3]); }";
  EXPECT_THAT(ToMsl(kText).code, Not(HasSubstr("precise::sin(")));
  const Result result = ToMsl(kText, {.msl_precise_functions = true});
  EXPECT_THAT(result.code, AllOf(HasSubstr("precise::sin("), HasSubstr("precise::exp("),
                                 HasSubstr("precise::pow(")));
  EXPECT_LT(std::ranges::count(result.code, '\n'), 30);
}

TEST(MslPorting, AZeroGlobalOffsetTakesNoArgument) {
  constexpr std::string_view kText = "kernel void k(global int* x) { x[get_global_id(0)] = 1; }";
  const Reflection usual = ToMsl(kText).reflection;
  EXPECT_FALSE(usual.msl.zero_global_offset);
  EXPECT_THAT(usual.entry_points.at(0).hidden_arguments, Not(IsEmpty()));

  const Reflection zero = ToMsl(kText, {.msl_zero_global_offset = true}).reflection;
  EXPECT_THAT(ToJson(zero, Target::kMsl), HasSubstr(R"("zero_global_offset": true)"));
  EXPECT_THAT(zero.entry_points.at(0).hidden_arguments, IsEmpty());
  EXPECT_THAT(zero.entry_points.at(0).blocks, IsEmpty());
}

}  // namespace
}  // namespace refract
