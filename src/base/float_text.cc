#include "base/float_text.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string>

#include "base/math/math.h"
#include "base/take.h"

namespace refract {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kHexDigits = "0123456789abcdefABCDEF";

std::string_view TakeOneOf(std::string_view& text, std::string_view characters) {
  return TakeFront(text, text.substr(0, 1).find_first_of(characters) == 0 ? 1 : 0);
}

// Takes nothing, and returns 0, unless the text starts with a whole exponent such as "p-3".
int64_t TakeBinaryExponent(std::string_view& text) {
  std::string_view rest = text;
  if (TakeOneOf(rest, "pP").empty()) return 0;
  const int sign = TakeOneOf(rest, "+-") == "-" ? -1 : 1;
  int64_t exponent = 0;
  for (const char digit : TakeAll(rest, kDigits)) {
    exponent = std::min((exponent * 10) + (digit - '0'), int64_t{1} << 48);
    text = rest;
  }
  return sign * exponent;
}

// Rounds `significand * 2^exponent` to the closest Float. A tie goes to the even one.
template <typename Float>
Float RoundBinary(uint64_t significand, int64_t exponent) {
  using Limits = std::numeric_limits<Float>;
  const int64_t dropped =
      std::max<int64_t>({0, static_cast<int>(std::bit_width(significand)) - Limits::digits,
                         Limits::min_exponent - Limits::digits - exponent});
  if (dropped >= 64) return 0;
  uint64_t kept = significand >> dropped;
  const uint64_t twice_the_rest = 2 * (significand - (kept << dropped));
  if (twice_the_rest + (kept & 1) > uint64_t{1} << dropped) ++kept;
  const auto scale = static_cast<int>(std::min<int64_t>(exponent + dropped, Limits::max_exponent));
  const double value = math::Scale(static_cast<double>(kept), scale);
  return value > Limits::max() ? Limits::infinity() : static_cast<Float>(value);
}

// fast_float reads no hexadecimal, and strtod depends on the host's locale and C library. Returns
// the length read.
template <typename Float>
size_t ReadHexadecimal(std::string_view text, Float& value) {
  std::string_view rest = text;
  const bool is_negative = !TakeOneOf(rest, "-").empty();
  const std::string_view whole = TakeAll(rest, kHexDigits);
  const std::string_view fraction = TakeOneOf(rest, ".").empty() ? "" : TakeAll(rest, kHexDigits);
  if (whole.empty() && fraction.empty()) return 0;
  int64_t exponent = TakeBinaryExponent(rest) - (4 * static_cast<int64_t>(fraction.size()));
  uint64_t significand = 0;
  for (const std::string_view digits : {whole, fraction}) {
    for (const char& character : digits) {
      uint64_t digit = 0;
      std::from_chars(&character, &character + 1, digit, 16);
      if (significand < uint64_t{1} << 58) {
        significand = (significand << 4) | digit;
      } else {
        // This digit is far below the last bit that is kept, so it can only break a tie.
        significand |= digit != 0 ? 1 : 0;
        exponent += 4;
      }
    }
  }
  const auto magnitude = RoundBinary<Float>(significand, exponent);
  value = is_negative ? -magnitude : magnitude;
  return text.size() - rest.size();
}

}  // namespace

template <typename Float>
std::from_chars_result FloatFromChars(std::string_view text, Float& value,
                                      std::chars_format format) {
  const bool hex = format == std::chars_format::hex;
  const char* const first = text.data();
  Float number = 0;
  const size_t length =
      hex ? ReadHexadecimal(text, number)
          : fast_float::from_chars(first, first + text.size(), number).ptr - first;
  if (length == 0) return {first, std::errc::invalid_argument};

  // If a number with a digit other than 0 gave zero or an infinity, it is out of range.
  if (number == 0 || std::isinf(number)) {
    const std::string_view read = text.substr(0, length);
    const std::string_view significand = read.substr(0, read.find_first_of(hex ? "pP" : "eE"));
    if (significand.find_first_of((hex ? kHexDigits : kDigits).substr(1)) != std::string::npos) {
      return {first + length, std::errc::result_out_of_range};
    }
  }
  value = number;
  return {first + length, std::errc()};
}

template std::from_chars_result FloatFromChars(std::string_view, float&, std::chars_format);
template std::from_chars_result FloatFromChars(std::string_view, double&, std::chars_format);

}  // namespace refract
