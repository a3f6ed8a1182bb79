#include "host/value_list.h"

#include <charconv>
#include <cmath>

#include "base/concat.h"
#include "base/float_text.h"
#include "base/limits.h"
#include "base/numbers.h"
#include "host/errors.h"
#include "host/text.h"

namespace refract::host {
namespace {

using Kind = Literal::Kind;

// Whether `result` says that all of `text` is a number without a sign.
bool WasReadWhole(std::string_view text, std::from_chars_result result) {
  return result.ec == std::errc() && result.ptr == text.data() + text.size() &&
         !text.starts_with('-');
}

bool ReadWhole(std::string_view text, uint64_t& number, int base) {
  return WasReadWhole(text, std::from_chars(text.data(), text.data() + text.size(), number, base));
}

bool ReadWhole(std::string_view text, double& number, std::chars_format format) {
  return WasReadWhole(text, FloatFromChars(text, number, format));
}

Literal Integer(WideInteger value) { return {Kind::kInteger, ToFloat<double>(value), value}; }

Literal ParseLiteral(std::string_view word) {
  if (word == "_") return {Kind::kAny};
  if (word == "true" || word == "false") return Integer(word == "true" ? 1 : 0);

  std::string_view digits = word;
  const bool negative = Consume(digits, "-");
  if (!negative) Consume(digits, "+");
  const bool hexadecimal = Consume(digits, "0x") || Consume(digits, "0X");
  const int sign = negative ? -1 : 1;

  if (uint64_t whole = 0; ReadWhole(digits, whole, hexadecimal ? 16 : 10)) {
    if (hexadecimal && !negative) return {.kind = Kind::kBitPattern, .integer = whole};
    // `real` is computed separately from `integer`, so that "-0" keeps its sign as a float.
    return {Kind::kInteger, sign * static_cast<double>(whole), WithSign(negative, whole)};
  }
  const auto format = hexadecimal ? std::chars_format::hex : std::chars_format::general;
  if (double real = 0; ReadWhole(digits, real, format)) return {Kind::kReal, sign * real};
  throw UsageError(word.empty() ? "a value is missing from the list"
                                : Concat('\'', word, "' is not a number"));
}

class ListParser {
 public:
  explicit ListParser(std::string_view text) : rest_(text) {}

  ValueList Parse() {
    ParseItems(0);
    if (!Trim(rest_).empty()) {
      throw UsageError(Concat("expected a comma before '", Trim(rest_).substr(0, 20), '\''));
    }
    return std::move(list_);
  }

 private:
  bool Accept(std::string_view token) {
    rest_ = Trim(rest_);
    return Consume(rest_, token);
  }

  std::string_view TakeToken() {
    rest_ = Trim(rest_);
    std::string_view token = rest_.substr(0, rest_.find_first_of(",()*: \t\r\n"));
    token = token.substr(0, token.find(".."));
    rest_.remove_prefix(token.size());
    return token;
  }

  void RequireRoomFor(double count) const {
    if (count + static_cast<double>(list_.values.size()) <= command_limits::kMaxListValues) return;
    throw UsageError(Concat("a list holds at most ", command_limits::kMaxListValues,
                            " values; use @FILE or zeros:N"));
  }

  void ParseItems(int depth) {
    if (depth > command_limits::kMaxListNesting)
      throw UsageError("the list's parentheses nest too deeply");
    do {
      if (depth == 0 && Accept("...")) {
        list_.open_ended = true;
        return;
      }
      ParseItem(depth);
    } while (Accept(","));
  }

  void ParseItem(int depth) {
    const size_t start = list_.values.size();
    if (Accept("(")) {
      ParseItems(depth + 1);
      if (!Accept(")")) throw UsageError("a '(' in the list is not closed");
    } else if (const Literal first = ParseLiteral(TakeToken()); Accept("..")) {
      const Literal last = ParseLiteral(TakeToken());
      AddRange(first, last, Accept(":") ? ParseLiteral(TakeToken()) : Integer(1));
    } else {
      list_.values.push_back(first);
    }
    if (Accept("*")) Repeat(start, ParseCount(TakeToken()));
  }

  void AddRange(const Literal& first, const Literal& last, const Literal& step) {
    const bool whole =
        first.kind == Kind::kInteger && last.kind == Kind::kInteger && step.kind == Kind::kInteger;
    const double span =
        whole ? static_cast<double>(last.integer - first.integer) : last.real - first.real;
    const double steps = std::round(span / step.real);
    const auto is_number = [](const Literal& end) {
      return end.kind == Kind::kInteger || end.kind == Kind::kReal;
    };
    constexpr double kSlack = 1e-9;  // Steps such as 0.1 are not exact.
    const bool reaches =
        steps >= 0 && std::abs((span / step.real) - steps) <= (whole ? 0 : kSlack * steps);
    if (!is_number(first) || !is_number(last) || !reaches) {
      throw UsageError("a range FIRST..LAST:STEP must reach LAST in whole steps, and be decimal");
    }
    RequireRoomFor(steps + 1);
    for (int index = 0; index <= steps; ++index) {
      list_.values.push_back(whole ? Integer(first.integer + (index * step.integer))
                                   : Literal{Kind::kReal, first.real + (index * step.real)});
    }
  }

  void Repeat(size_t start, uint32_t times) {
    const size_t length = list_.values.size() - start;
    RequireRoomFor(static_cast<double>(length) * (times - 1.0));
    list_.values.resize(start + (length * times));
    for (size_t at = start + length; at < list_.values.size(); ++at) {
      list_.values[at] = list_.values[at - length];
    }
  }

  std::string_view rest_;
  ValueList list_;
};

bool Fits(WideInteger value, const ScalarInfo& info) {
  const WideInteger all_ones = info.kind == ScalarInfo::Kind::kBool ? 1 : LowBits(info.bits);
  if (info.kind != ScalarInfo::Kind::kSigned) return value >= 0 && value <= all_ones;
  return value >= -(all_ones >> 1) - 1 && value <= all_ones >> 1;
}

}  // namespace

Scalar Literal::As(ScalarType type) const {
  const ScalarInfo& info = InfoOf(type);
  if (kind == Kind::kAny) throw UsageError("'_' can stand only in an expected value");
  if (kind == Kind::kBitPattern) {
    if (integer <= LowBits(info.bits)) return {type, static_cast<uint64_t>(integer)};
    throw UsageError(Concat("the bit pattern is too wide for ", info.name));
  }

  if (info.kind == ScalarInfo::Kind::kFloat) {
    const Scalar rounded = {type, EncodeFloat(real, info.bits)};
    if (std::isfinite(rounded.AsFloat()) == std::isfinite(real)) return rounded;
  } else {
    // "2.0" and "1e3" are whole numbers too, as far as a double holds them exactly.
    const bool whole =
        kind == Kind::kInteger || (real == std::trunc(real) && std::abs(real) <= 0x1p53);
    const WideInteger value = kind == Kind::kReal && whole ? static_cast<int64_t>(real) : integer;
    if (whole && Fits(value, info))
      return {type, static_cast<uint64_t>(value) & LowBits(info.bits)};
  }
  const std::string text = kind == Kind::kReal
                               ? FormatFloat(real, 64)
                               : Concat(integer < 0 ? "-" : "", MagnitudeOf(integer));
  throw UsageError(Concat(text, " is not a value of type ", info.name));
}

Scalar Convert(Scalar value, ScalarType type) {
  if (value.type == type) return value;
  return (value.is_float() ? Literal{Kind::kReal, value.AsFloat()} : Integer(value.AsInteger()))
      .As(type);
}

ValueList ParseValueList(std::string_view text) { return ListParser(text).Parse(); }

}  // namespace refract::host
