#include "base/float_text.h"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <string>

namespace refract {
namespace {

constexpr double kUntouched = 7;
constexpr std::chars_format kHex = std::chars_format::hex;

struct Reading {
  double value;
  std::string rest;
  std::errc error = {};

  bool operator==(const Reading&) const = default;
};

template <typename Float = double>
Reading Read(std::string_view text, std::chars_format format = std::chars_format::general) {
  Float value = kUntouched;
  const auto [stop, error] = FloatFromChars(text, value, format);
  return {value, std::string(text.substr(stop - text.data())), error};
}

TEST(FloatFromChars, ReadsTheLongestNumberAtTheFront) {
  EXPECT_EQ(Read("1.25e3f"), Reading(1250, "f"));
  EXPECT_EQ(Read("-.5.5"), Reading(-0.5, ".5"));
  EXPECT_EQ(Read("002.e-1"), Reading(0.2, ""));
  EXPECT_EQ(Read("1e+"), Reading(1, "e+"));
  EXPECT_EQ(Read("1,5"), Reading(1, ",5"));
  EXPECT_EQ(Read("0x10"), Reading(0, "x10"));
  EXPECT_EQ(Read("1.8p-1h", kHex), Reading(0.75, "h"));
  EXPECT_EQ(Read("1e.F", kHex), Reading(30.9375, ""));
  EXPECT_EQ(Read("-inff"), Reading(-HUGE_VAL, "f"));
  EXPECT_TRUE(std::isnan(Read("nan").value));
  EXPECT_TRUE(std::signbit(Read("-0").value));
}

TEST(FloatFromChars, RefusesWhatIsNoNumber) {
  for (const char* text : {"", ".", "-", "+1", " 1", "e1", "in", "--1"}) {
    EXPECT_EQ(Read(text), Reading(kUntouched, text, std::errc::invalid_argument)) << text;
  }
}

TEST(FloatFromChars, ReportsOverflowAndUnderflowToZero) {
  const Reading out_of_range = {kUntouched, "", std::errc::result_out_of_range};
  for (const char* text : {"1.8e308", "2e-324", "1e99999999999999999999", "1e-99999"}) {
    EXPECT_EQ(Read(text), out_of_range) << text;
  }
  EXPECT_EQ(Read<float>("1e39"), out_of_range);
  EXPECT_EQ(Read("1p1024", kHex), out_of_range);
  EXPECT_EQ(Read("3e-324"), Reading(std::numeric_limits<double>::denorm_min(), ""));
  EXPECT_EQ(Read("0e99999"), Reading(0, ""));
}

TEST(FloatFromChars, RoundsHexadecimalToTheNearestAndTiesToEven) {
  EXPECT_EQ(Read("1.00000000000008", kHex), Reading(1, ""));
  EXPECT_EQ(Read("1.000000000000080000000001", kHex), Reading(1 + 0x1p-52, ""));
  EXPECT_EQ(Read("1.00000000000018", kHex), Reading(1 + 0x1p-51, ""));
  EXPECT_EQ(Read("-0.00000000000000000000000018p100", kHex), Reading(-0x18p-4, ""));
  EXPECT_EQ(Read("1.8p-1074", kHex), Reading(0x1p-1073, ""));
  EXPECT_EQ(Read("1.01p-1075", kHex), Reading(0x1p-1074, ""));
  EXPECT_EQ(Read("1p-1075", kHex).error, std::errc::result_out_of_range);
  EXPECT_EQ(Read<float>("1.0000010000000001", kHex), Reading(1 + 0x1p-23, ""));
  EXPECT_EQ(Read<float>("1.fffffefp127", kHex), Reading(0x1.fffffep127, ""));
  EXPECT_EQ(Read<float>("1.ffffffp127", kHex).error, std::errc::result_out_of_range);
}

TEST(FloatFromChars, RoundsOnceHoweverManyDigitsThereAre) {
  const std::string zeros(30'000, '0');
  // This is 2^53 + 1, which lies midway between two doubles.
  const std::string tie = "9007199254740993." + zeros;
  EXPECT_EQ(Read(tie), Reading(0x1p53, ""));
  EXPECT_EQ(Read(tie + "1"), Reading(0x1p53 + 2, ""));
  EXPECT_EQ(Read("0." + zeros + "5e30001"), Reading(5, ""));
  EXPECT_EQ(Read("5" + zeros + "e-30000"), Reading(5, ""));
  // Rounding to a double first would give 2^24 + 1, and then 2^24.
  EXPECT_EQ(Read<float>("16777217.0000000001"), Reading(0x1p24 + 2, ""));
}

}  // namespace
}  // namespace refract
