#include "frontend/wgsl/check/literals.h"

#include <algorithm>
#include <charconv>

#include <cstdint>

#include "base/ascii.h"
#include "base/float_text.h"
#include "base/numbers.h"

namespace refract::wgsl {
namespace {

bool RemoveHexPrefix(std::string_view& text) {
  const bool hex = text.size() > 2 && (text[1] == 'x' || text[1] == 'X');
  if (hex) text.remove_prefix(2);
  return hex;
}

[[noreturn]] void FailToFit(Context& context, Span span, TypeId type) {
  context.Fail(kConstantEvaluation, span, "this number does not fit in ", context.Quote(type));
}

Operand CheckInteger(Context& context, Span span) {
  std::string_view text = context.Text(span);
  const int base = RemoveHexPrefix(text) ? 16 : 10;
  TypeId type = text.back() == 'i' ? ir::kI32 : text.back() == 'u' ? ir::kU32 : kAbstractInt;
  if (text.ends_with("li") || text.ends_with("lu")) {
    context.Require(Extension::kWgpuInt64, span, context.Text(span));
    type = type == ir::kI32 ? ir::kI64 : ir::kU64;
  }
  const ir::Type info = context.types[type];
  const uint64_t limit = LowBits(info.of_signed() ? info.bits - 1 : info.bits);
  uint64_t value = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), value, base).ec != std::errc() ||
      value > limit) {
    FailToFit(context, span, type);
  }
  return {type, context.module.Bits(type, value), span};
}

// For a literal outside the range of a double, returns whether it is too small instead of too
// large.
bool IsTiny(std::string_view text, bool hex) {
  const size_t letter = std::min(text.find_first_of(hex ? "pP" : "eE"), text.size());
  const auto point = static_cast<int64_t>(std::min(text.find('.'), letter));
  const int64_t digits = point - static_cast<int64_t>(text.find_first_not_of("0."));
  int64_t exponent = 0;
  for (const char c : text.substr(letter)) {
    if (IsDigit(c)) exponent = std::min<int64_t>((exponent * 10) + (c - '0'), INT32_MAX);
  }
  if (text.find('-') != std::string_view::npos) exponent = -exponent;
  return (digits * (hex ? 4 : 1)) + exponent < 0;
}

// Whether a hexadecimal significand has more digits than a double is sure to keep.
bool HasLongSignificand(std::string_view text) {
  constexpr size_t kDigitsKept = 13;
  text = text.substr(0, text.find_first_of("pP"));
  const size_t first = text.find_first_not_of("0.");
  return first != std::string_view::npos && text.find_last_not_of("0.") - first >= kDigitsKept;
}

Operand CheckFloat(Context& context, Span span) {
  std::string_view text = context.Text(span);
  const bool hex = RemoveHexPrefix(text);
  TypeId type = kAbstractFloat;
  if (!hex || text.find_first_of("pP") != std::string_view::npos) {
    if (text.back() == 'f') type = ir::kF32;
    if (text.back() == 'h') type = ir::kF16;
  }
  if (type == ir::kF16) context.Require(Extension::kF16, span, context.Text(span));

  double value = 0;
  const bool in_range =
      FloatFromChars(text, value, hex ? std::chars_format::hex : std::chars_format::general).ec ==
      std::errc();
  const uint32_t bits = context.types[type].bits;
  const double rounded = RoundToFloat(value, bits);
  if (value > LargestFloat(bits) || (!in_range && !IsTiny(text, hex)))
    FailToFit(context, span, type);
  if (hex && type != kAbstractFloat &&
      (!in_range || rounded != value || HasLongSignificand(text))) {
    context.Fail(kConstantEvaluation, span, context.Quote(type),
                 " cannot hold this hexadecimal number exactly");
  }
  return {type, context.module.Float(type, rounded), span};
}

}  // namespace

Operand CheckLiteral(Context& context, const Expression& literal) {
  if (literal.token == TokenKind::kInteger) return CheckInteger(context, literal.span);
  if (literal.token == TokenKind::kFloat) return CheckFloat(context, literal.span);
  return {ir::kBool, context.module.Bool(literal.token == TokenKind::kTrue), literal.span};
}

}  // namespace refract::wgsl
