// Lists of values, how they fill buffers, and how results are compared with them.

#include <gmock/gmock.h>

#include "expect/comparison.h"
#include "host/errors.h"

namespace refract::expect {
namespace {

using host::Contents;
using host::Layout;
using host::UsageError;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using enum ScalarType;
using Kind = DataType::Kind;

Layout ArrayOf(ScalarType scalar) {
  std::vector<DataType> types = {{Kind::kScalar, scalar, host::InfoOf(scalar).bits / 8}};
  const uint32_t array = host::AddArrayType(types, 0, 0);
  return {types, array};
}

// struct { count: u32, points: array<vec3f> }
Layout Cloud() {
  return {{{Kind::kScalar, kU32, 4},
           {Kind::kScalar, kF32, 4},
           {.kind = Kind::kVector, .size = 12, .element = 1, .count = 3, .stride = 4},
           {.kind = Kind::kArray, .size = 16, .element = 2, .stride = 16},
           {.kind = Kind::kStruct, .size = 32, .members = {{"count", 0, 0}, {"points", 3, 16}}}},
          4};
}

Contents Fill(std::string_view text, const Layout& layout) {
  return host::ParseContents(text, layout, "", SIZE_MAX);
}

TEST(Values, ReadBack) {
  const std::tuple<ScalarType, const char*, const char*> cases[] = {
      {kI32, "-2..2", "-2, -1, 0, 1, 2"},
      {kU8, "10..0:-5, 7*2, 9*0, ((1, 2)*2, 3)*1", "10, 5, 0, 7, 7, 1, 2, 1, 2, 3"},
      {kF32, "0..0.3:0.1, -0, 1e3, 0x1p-2, -inf", "0.0, 0.1, 0.2, 0.3, -0.0, 1000.0, 0.25, -inf"},
      {kF16, "0x3c00, nan, true", "1.0, nan, 1.0"},
      {kU64, "18446744073709551615", "18446744073709551615"},
      {kI64, "-9223372036854775808, 9007199254740993", "-9223372036854775808, 9007199254740993"},
      {kI8, "0xff, -0x80, +127, 2.0", "-1, -128, 127, 2"},
      {kU32, "zeros:3", "0, 0, 0"},
  };
  for (const auto& [type, text, expected] : cases) {
    EXPECT_EQ(Fill(text, ArrayOf(type)).ToString(), expected);
  }
}

TEST(Values, WhatDoesNotFitIsRefused) {
  const std::tuple<ScalarType, const char*, const char*> cases[] = {
      {kU8, "256", "256 is not a value of type u8"},
      {kU32, "-1", "-1 is not a value of type u32"},
      {kI32, "1.5", "1.5 is not a value of type i32"},
      {kI32, "nan", "nan is not a value"},
      {kF16, "1e6", "is not a value of type f16"},
      {kU8, "0x100", "too wide"},
      {kI32, "1,,2", "a value is missing"},
      {kI32, "1 2", "expected a comma before '2'"},
      {kI32, "--1", "not a number"},
      {kI32, "0..5:2", "whole steps"},
      {kI32, "5..0", "whole steps"},
      {kI32, "1..1:0", "whole steps"},
      {kI32, "(1, 2", "not closed"},
      {kI32, "(0*60000)*60000", "at most"},
      {kI32, "1, _", "only in an expected value"},
      {kI32, "zeros:0", "needs 4 bytes"},
  };
  for (const auto& [type, text, message] : cases) {
    EXPECT_THAT([&] { Fill(text, ArrayOf(type)); }, ThrowsMessage<UsageError>(HasSubstr(message)))
        << text;
  }
}

TEST(Values, PaddingIsSkipped) {
  const Contents cloud = Fill("2, 1..6", Cloud());
  EXPECT_EQ(cloud.bytes.size(), 48U);
  EXPECT_EQ(host::Scalar::Load(kF32, std::span(cloud.bytes).subspan(32)).AsFloat(), 4);
  EXPECT_EQ(Fill("zeros:3", Cloud()).bytes.size(), 64U);
  EXPECT_THAT([] { Fill("2, 1..5", Cloud()); },
              ThrowsMessage<UsageError>(HasSubstr("elements of 3 values each")));
}

TEST(RandomValues, AreTheSameEverywhere) {
  // The C++ standard gives the 10000th output of mt19937_64 for this seed.
  EXPECT_EQ(Fill("random:10000:seed=5489", ArrayOf(ScalarType::kU64))[9999].bits,
            9981545732273789042U);
  EXPECT_EQ(Fill("random:10000:seed=5489:-50..49", ArrayOf(kI32))[9999].ToString(), "-8");
  EXPECT_NEAR(Fill("random:10000:seed=5489:-1..1", ArrayOf(kF32))[9999].AsFloat(),
              (2 * 9981545732273789042.0 / 0x1p64) - 1, 1e-8);
  EXPECT_NE(Fill("random:4:seed=1", ArrayOf(kF32)).bytes,
            Fill("random:4:seed=2", ArrayOf(kF32)).bytes);
  for (const char* wrong : {"random:4", "random:seed=1", "random:0:seed=1", "random:4:seed=1:2..1",
                            "random:4:seed=1:0..0.5", "random:4:seed=1:3"}) {
    EXPECT_THROW(Fill(wrong, ArrayOf(kI32)), host::UsageError) << wrong;
  }
}

TEST(Comparison, Tolerances) {
  const std::tuple<ScalarType, const char*, const char*, const char*, bool> cases[] = {
      {kF32, "-0, nan, inf", "0, nan, inf", "", true},
      {kF32, "-0", "0x0", "", false},
      {kF32, "nan", "1", "abs=1e30 ulp=4000000000", false},
      {kF32, "inf", "0x7f7fffff", "ulp=1", false},
      {kF32, "1", "inf", "rel=1", false},
      {kF32, "0x3f800002", "1", "ulp=2", true},
      {kF32, "0x3f800003", "1", "ulp=2", false},
      {kF32, "0x80000001", "0x00000001", "ulp=2", true},
      {kF32, "101", "100", "rel=0.01", true},
      {kF32, "101", "100", "rel=0.009 abs=0.5", false},
      {kF32, "101", "100", "rel=0.009 abs=1", true},
      {kU64, "18446744073709551615", "18446744073709551614", "", false},
      {kI32, "-1", "1", "abs=2", true},
      {kI32, "1, 2, 3", "_, 2, ...", "", true},
      {kI32, "1, 2, 3", "1, 2", "", false},
      {kI32, "1", "1, _, ...", "", false},
  };
  for (const auto& [type, actual, expected, tolerance, passes] : cases) {
    const std::string report = Compare("x", Fill(actual, ArrayOf(type)),
                                       host::ParseValueList(expected), ParseTolerance(tolerance));
    EXPECT_EQ(report.empty(), passes) << actual << " against " << expected;
  }
}

TEST(Comparison, NamesTheWrongElements) {
  EXPECT_EQ(Compare("cloud", Fill("2, 1..6", Cloud()), host::ParseValueList("3, 1..5, 7"), {}),
            "2 of the 7 values of 'cloud' are wrong\n"
            "  cloud.count is 2, expected 3\n"
            "  cloud.points[1][2] is 6.0, expected 7.0\n"
            "  the largest error is 1, at cloud.count");
}

}  // namespace
}  // namespace refract::expect
