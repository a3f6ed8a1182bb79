#include "base/float_text.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <type_traits>

#include "base/concat.h"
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

// fast_float reads no hexadecimal, so strtod does. It would take the point from the host's locale,
// so we give it the number without one: "1.8p3" becomes "0x18p-1". Returns the length read.
template <typename Float>
size_t ReadHexadecimal(std::string_view text, Float& value) {
  std::string_view rest = text;
  const std::string_view sign = TakeOneOf(rest, "-");
  const std::string_view whole = TakeAll(rest, kHexDigits);
  const std::string_view fraction = TakeOneOf(rest, ".").empty() ? "" : TakeAll(rest, kHexDigits);
  if (whole.empty() && fraction.empty()) return 0;
  const int64_t exponent = TakeBinaryExponent(rest) - (4 * std::ssize(fraction));
  const std::string plain = Concat(sign, "0x", whole, fraction, 'p', exponent);
  if constexpr (std::is_same_v<Float, float>) {
    value = std::strtof(plain.c_str(), nullptr);
  } else {
    value = std::strtod(plain.c_str(), nullptr);
  }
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
