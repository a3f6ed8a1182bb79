#include "ir/folder.h"

#include <gtest/gtest.h>

#include <utility>

#include "base/concat.h"
#include "ir/text/text.h"

namespace refract::ir {
namespace {

using Cases = std::initializer_list<std::pair<std::string_view, std::string_view>>;

enum class Rules : uint8_t { kRunTime, kStrict };

// `expression` is in the text form, as in "add<i32>(1i, 2i)". `@x` stands for an unknown operand.
std::string Evaluate(std::string_view expression, Rules rules) {
  SourceSet sources;
  Module module =
      Parse(sources.Add("case", Concat("override @x: i32\noverride @e: i32 = ", expression)));
  const ConstantId id = module.overrides[1].initializer.constant();
  const Constant constant = module.constants[id];
  const ValueList operands = module.constants.Operands(id);
  if (rules == Rules::kRunTime) {
    const Value value = Fold(module, constant.op, constant.type, operands).value;
    return value ? PrintConstant(module, value) : "undefined";
  }
  // The text form has no name for an abstract integer, so an operand of i64 stands for one.
  const auto abstract = [&](TypeId type) {
    return module.types.ScalarOf(type) == kI64 ? module.types.WithScalar(type, kAbstractInt) : type;
  };
  std::vector<TypeId> types;
  for (const Value operand : operands) types.push_back(abstract(module.TypeOf(operand)));
  const Evaluated result =
      EvaluateStrictly(module, constant.op, constant.type, operands, types, {});
  return result.value ? PrintConstant(module, result.value) : result.error;
}

void Expect(Cases cases, Rules rules = Rules::kRunTime) {
  for (const auto& [expression, expected] : cases)
    EXPECT_EQ(Evaluate(expression, rules), expected) << expression;
}

TEST(Fold, IntegerArithmetic) {
  Expect({
      {"add<i32>(2147483647i, 1i)", "-2147483648i"},
      {"add.nowrap<i32>(2147483647i, 1i)", "undefined"},
      {"mul<u8>(16u8, 17u8)", "16u8"},
      {"neg.nowrap<i64>(-9223372036854775808i64)", "undefined"},
      {"div<i32>(-7i, 2i)", "-3i"},
      {"rem<i32>(-7i, 2i)", "-1i"},
      {"div<u32>(1u, 0u)", "undefined"},
      {"rem<i32>(-2147483648i, -1i)", "undefined"},
      {"div.total<i32>(5i, 0i)", "5i"},
      {"div.total<i32>(-2147483648i, -1i)", "-2147483648i"},
      {"rem.total<vec2<u32>>(vec2<u32>(7u, 7u), vec2<u32>(0u, 4u))", "vec2<u32>(0u, 3u)"},
      {"mul_high<i32>(-1i, 1i)", "-1i"},
      {"mul_high<u64>(18446744073709551615u64, 18446744073709551615u64)",
       "18446744073709551614u64"},
      {"abs<i32>(-2147483648i)", "-2147483648i"},
      {"lt<bool>(4294967295u, 1u)", "false"},
      {"lt<bool>(-1i, 1i)", "true"},
      {"clamp<i32>(5i, 9i, 2i)", "2i"},
  });
}

TEST(Fold, Bits) {
  Expect({
      {"shr<i32>(-8i, 1u)", "-4i"},
      {"shl<u32>(1u, 32u)", "undefined"},
      {"shl.masked<u32>(1u, 33u)", "2u"},
      {"not<bool>(true)", "false"},
      {"count_leading_zeros<u32>(0u)", "32u"},
      {"count_trailing_zeros<u32>(0u)", "32u"},
      {"count_trailing_zeros<i32>(40i)", "3i"},
      {"first_leading_bit<i32>(-1i)", "-1i"},
      {"first_leading_bit<i32>(-5i)", "2i"},
      {"first_trailing_bit<u32>(0u)", "4294967295u"},
      {"reverse_bits<u32>(6u)", "1610612736u"},
      {"extract_bits<i32>(240i, 4u, 4u)", "-1i"},
      {"extract_bits<u32>(4294967295u, 30u, 9u)", "3u"},
      {"extract_bits<u32>(4294967295u, 32u, 1u)", "0u"},
      {"insert_bits<u32>(255u, 2u, 4u, 4u)", "47u"},
      {"insert_bits<u32>(255u, 9u, 0u, 32u)", "9u"},
  });
}

TEST(Fold, Conversions) {
  Expect({
      {"convert<i32>(-1.9f)", "-1i"},
      {"convert<i32>(2147483648.0f)", "undefined"},
      {"convert<u64>(-1i8)", "18446744073709551615u64"},
      // 2^60 + 2^36 + 1 is just above a tie, which a detour through double would hide.
      {"convert<f32>(1152921573326323713i64)", "1.1529216e+18f"},
      {"convert.clamped<i32>(1e+20f)", "2147483520i"},
      {"convert.clamped<u32>(1e+20f)", "4294967040u"},
      {"convert.clamped<u32>(-3.0f)", "0u"},
      {"convert.clamped<i32>(1e+20f64)", "2147483647i"},
      {"convert.clamped<i32>(65504.0h)", "65504i"},
      {"bitcast<u32>(1.0f)", "1065353216u"},
      {"bitcast<u32>(vec2<f16>(1.0h, -2.0h))", "3221240832u"},
      {"bitcast<vec4<u8>>(67305985u)", "vec4<u8>(1u8, 2u8, 3u8, 4u8)"},
      {"pack4x8_unorm<u32>(vec4<f32>(0.0f, 0.5f, 1.0f, 7.0f))", "4294934528u"},
      {"unpack4x8_snorm<vec4<f32>>(32896u)", "vec4<f32>(-1.0f, -1.0f)"},
      {"pack4x_i8_clamp<u32>(vec4<i32>(-200i, 200i))", "32640u"},
      {"dot4_i8_packed<i32>(511u, 770u)", "1i"},
      {"quantize_to_f16<f32>(1.0001f)", "1.0f"},
  });
}

TEST(Fold, FloatsAndMatrices) {
  Expect({
      {"add<f32>(16777216.0f, 1.0f)", "16777216.0f"},
      {"mul<f16>(300.0h, 300.0h)", "undefined"},
      {"round_even<vec2<f32>>(vec2<f32>(2.5f, -3.5f))", "vec2<f32>(2.0f, -4.0f)"},
      {"smoothstep<f32>(4.0f, 0.0f, 1.0f)", "0.84375f"},
      {"length<f32>(vec2<f32>(3.0f, 4.0f))", "5.0f"},
      {"cross<vec3<f32>>(vec3<f32>(1.0f, 2.0f, 3.0f), vec3<f32>(4.0f, 5.0f, 6.0f))",
       "vec3<f32>(-3.0f, 6.0f, -3.0f)"},
      {"refract<vec2<f32>>(vec2<f32>(1.0f), vec2<f32>(0.0f, 1.0f), 2.0f)", "vec2<f32>()"},
      {"determinant<f32>(mat3x3<f32>(vec3<f32>(2.0f, 0.0f, 1.0f), vec3<f32>(1.0f, 3.0f, 2.0f), "
       "vec3<f32>(1.0f, 1.0f, 4.0f)))",
       "18.0f"},
      {"matrix_times_vector<vec2<f32>>(mat2x2<f32>(vec2<f32>(1.0f, 2.0f), vec2<f32>(3.0f, 4.0f)), "
       "vec2<f32>(5.0f, 6.0f))",
       "vec2<f32>(23.0f, 34.0f)"},
      {"extract<f32>(array<f32, 1000000000>(), 999999999u)", "0.0f"},
  });
}

TEST(EvaluateStrictly, OneKnownOperandIsEnoughForAnError) {
  Expect(
      {
          {"div.total<i32>(@x, 0i)", "integer division by zero"},
          {"div.total<i32>(@x, 2i)", "div.total<i32>(@x, 2i)"},
          {"shl.masked<i32>(@x, 32u)", "the shift count 32 is not less than the 32 bits of 'i32'"},
          {"clamp<i32>(@x, 2i, 1i)", "the low bound of 'clamp', 2, is above the high bound, 1"},
          {"extract<i32>(splat<vec2<i32>>(@x), 2i)",
           "the index 2 is out of range: the last element is 1"},
      },
      Rules::kStrict);
}

TEST(EvaluateStrictly, OnlyAddSubAndMulWrap) {
  Expect(
      {
          {"mul<i32>(65536i, 65536i)", "0i"},
          {"div.total<i32>(-2147483648i, -1i)", "the result cannot be represented as 'i32'"},
          {"shl.masked<i32>(1i, 31u)", "the result cannot be represented as 'i32'"},
          {"shl.masked<i32>(-1i, 31u)", "-2147483648i"},
          {"shl.masked<u32>(1u, 31u)", "2147483648u"},
          {"shl<i64>(0i64, 100u)", "0i64"},
          {"shr<i64>(-5i64, 100u)", "-1i64"},
          {"convert<u32>(-1i)", "4294967295u"},
          {"convert<u32>(-1i64)", "the value -1 cannot be represented as 'u32'"},
          {"dot<i64>(vec2<i64>(9223372036854775807i64, 1i64), vec2<i64>(1i64, 1i64))",
           "the result of 'dot' cannot be represented as 'i64'"},
          {"sqrt<f32>(-1.0f)", "the result of 'sqrt' is infinite or not a number"},
      },
      Rules::kStrict);
}

}  // namespace
}  // namespace refract::ir
