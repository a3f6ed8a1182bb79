#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <string>

#include "base/numbers.h"

namespace refract {
namespace {

template <typename Float>
void ExpectAsToChars(Float value) {
  if (std::isnan(value)) return;
  std::array<char, 32> buffer{};
  std::string expected(buffer.data(), std::to_chars(buffer.data(), &buffer.back(), value).ptr);
  if (std::isfinite(value) && expected.find_first_of(".e") == std::string::npos) expected += ".0";
  EXPECT_EQ(FormatFloat(value, 8 * sizeof value), expected);
}

TEST(FormatFloat, AgreesWithToChars) {
  uint64_t bits = 0;
  for (int trial = 0; trial < 20'000 && !HasFailure(); ++trial) {
    bits = (bits * 6364136223846793005U) + 1442695040888963407U;
    ExpectAsToChars(std::bit_cast<double>(bits));
    ExpectAsToChars(std::bit_cast<float>(static_cast<uint32_t>(bits >> 32)));
    // These have every count of digits, at the sizes where the two notations compete.
    const auto digits = static_cast<double>(bits >> (trial % 64));
    const double near_the_choice = digits * std::pow(10.0, (trial % 37) - 24);
    ExpectAsToChars(near_the_choice);
    ExpectAsToChars(static_cast<float>(-near_the_choice));
  }
  for (const double value : {0.0, -0.0, 1e4, 1e5, 1e-3, 1e-4, 1e21, 1e22, 1e23, -HUGE_VAL}) {
    ExpectAsToChars(value);
  }
}

}  // namespace
}  // namespace refract
