// strtod does the rounding. Its only use of the locale is for the decimal point, so we give it the
// number without one: "1.25e3" becomes "125e1".
#include "base/float_text.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <type_traits>

#include "base/ascii.h"

namespace refract {
namespace {

// No tie between two doubles has more digits than this. Of the rest, it matters only whether any is
// not zero.
constexpr size_t kDigitsKept = 800;
// Beyond this exponent, so many digits always overflow or underflow. Some C libraries read no
// larger one.
constexpr int64_t kLargestExponent = 9999;

template <typename Float>
Float Convert(const std::string& text, size_t& length) {
  char* end = nullptr;
  Float value = 0;
  if constexpr (std::is_same_v<Float, float>) {
    value = std::strtof(text.c_str(), &end);
  } else {
    value = std::strtod(text.c_str(), &end);
  }
  length = end - text.c_str();
  return value;
}

bool TakeOneOf(std::string_view& text, std::string_view characters) {
  const bool found = !text.empty() && characters.find(text.front()) != std::string_view::npos;
  if (found) text.remove_prefix(1);
  return found;
}

struct Significand {
  bool was_found = false;
  std::string digits;  // Without leading zeros.
  int64_t places = 0;  // How many places to the right of the digits the point is.
};

Significand TakeSignificand(std::string_view& text, bool hex) {
  Significand number;
  for (bool past_point = false; !text.empty(); text.remove_prefix(1)) {
    const char c = text.front();
    if (c == '.' && !past_point) {
      past_point = true;
      continue;
    }
    const bool is_hex_letter = (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
    if (!IsDigit(c) && !(hex && is_hex_letter)) break;
    number.was_found = true;
    if (past_point) --number.places;
    if (number.digits.size() == kDigitsKept) {
      ++number.places;
      if (c != '0') number.digits.back() = '1';
    } else if (c != '0' || !number.digits.empty()) {
      number.digits += c;
    }
  }
  return number;
}

// Takes nothing, and gives 0, unless the text starts with a whole exponent.
int64_t TakeExponent(std::string_view& text, bool hex) {
  std::string_view rest = text;
  if (!TakeOneOf(rest, hex ? "pP" : "eE")) return 0;
  const int sign = rest.starts_with('-') ? -1 : 1;
  TakeOneOf(rest, "+-");
  int64_t exponent = 0;
  while (!rest.empty() && IsDigit(rest.front())) {
    exponent = std::min((exponent * 10) + (rest.front() - '0'), int64_t{1} << 48);
    rest.remove_prefix(1);
    text = rest;
  }
  return sign * exponent;
}

}  // namespace

template <typename Float>
std::from_chars_result FloatFromChars(std::string_view text, Float& value,
                                      std::chars_format format) {
  const bool hex = format == std::chars_format::hex;
  const auto result = [&](size_t taken, std::errc error = {}) {
    return std::from_chars_result{text.data() + taken, error};
  };
  std::string_view rest = text;
  const bool negative = TakeOneOf(rest, "-");
  size_t length = 0;
  if (std::string_view word = rest; TakeOneOf(word, "iInN")) {  // An infinity or a NaN.
    const auto special = Convert<Float>(std::string(text), length);
    if (length == 0) return result(0, std::errc::invalid_argument);
    value = special;
    return result(length);
  }

  const Significand number = TakeSignificand(rest, hex);
  if (!number.was_found) return result(0, std::errc::invalid_argument);
  const int64_t exponent = TakeExponent(rest, hex) + (number.places * (hex ? 4 : 1));
  const auto magnitude =
      Convert<Float>((hex ? "0x0" : "0") + number.digits + (hex ? 'p' : 'e') +
                         std::to_string(std::clamp(exponent, -kLargestExponent, kLargestExponent)),
                     length);
  if (std::isinf(magnitude) || (magnitude == 0 && !number.digits.empty())) {
    return result(text.size() - rest.size(), std::errc::result_out_of_range);
  }
  value = negative ? -magnitude : magnitude;
  return result(text.size() - rest.size());
}

template std::from_chars_result FloatFromChars(std::string_view, float&, std::chars_format);
template std::from_chars_result FloatFromChars(std::string_view, double&, std::chars_format);

}  // namespace refract
