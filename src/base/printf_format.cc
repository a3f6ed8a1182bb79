#include "base/printf_format.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/concat.h"
#include "base/error.h"
#include "base/take.h"

namespace refract {
namespace {

// The largest width or precision. It is limited because the host formats each field in memory.
constexpr uint32_t kLargestNumber = 65535;

struct LengthModifier {
  std::string_view text;
  uint32_t bits;
};
// For each size, OpenCL C's modifier comes first, so ToString picks it. C's 64-bit modifiers
// follow, because programs use them too.
constexpr auto kLengthModifiers = std::to_array<LengthModifier>(
    {{"hh", 8}, {"h", 16}, {"hl", 32}, {"l", 64}, {"ll", 64}, {"z", 64}, {"t", 64}, {"j", 64}});

bool IsOneOf(char letter, std::string_view letters) {
  return letters.find(letter) != std::string_view::npos;
}

bool Accept(std::string_view& text, char letter) {
  return text.starts_with(letter) && !TakeFront(text, 1).empty();
}

std::optional<uint32_t> TakeNumber(std::string_view& text) {
  const std::string_view digits = TakeAll(text, "0123456789");
  if (digits.empty()) return std::nullopt;
  uint32_t number = UINT32_MAX;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

// Says what is wrong with the conversion, or returns an empty string.
std::string_view FaultOf(const PrintfConversion& conversion, bool is_vector) {
  const bool takes_number = conversion.takes_integer() || conversion.takes_float();
  if (conversion.letter == '*') return "OpenCL C has no '*'; write the number in the format";
  if (!takes_number && !IsOneOf(conversion.letter, "csp%")) {
    return "it must end in one of the letters d, i, o, u, x, X, f, F, e, E, g, G, a, A, c, s and p";
  }
  if (std::max(conversion.width, conversion.precision) > kLargestNumber) {
    return "a width or a precision can be at most 65535";
  }
  if (!takes_number && (is_vector || conversion.bits)) {
    return "only numbers take a vector specifier or a length modifier";
  }
  constexpr auto kLaneCounts = std::to_array<uint32_t>({2, 3, 4, 8, 16});
  if (is_vector && std::ranges::count(kLaneCounts, conversion.lanes) == 0) {
    return "a vector has 2, 3, 4, 8 or 16 lanes";
  }
  return conversion.takes_float() && conversion.bits == 8 ? "'hh' is for integers" : "";
}

}  // namespace

bool PrintfConversion::takes_integer() const { return IsOneOf(letter, "diouxX"); }
bool PrintfConversion::takes_float() const { return IsOneOf(letter, "fFeEgGaA"); }

std::string PrintfConversion::Style() const {
  std::string text = Concat('%', flags);
  if (width) Append(text, *width);
  if (precision) Append(text, '.', *precision);
  return text;
}

std::string PrintfConversion::ToString() const {
  std::string text = Style();
  if (lanes != 1) Append(text, 'v', lanes);
  if (bits) text += std::ranges::find(kLengthModifiers, *bits, &LengthModifier::bits)->text;
  return text + letter;
}

std::string_view TakePrintfText(std::string_view& format) {
  return TakeFront(format, format.find('%'));
}

PrintfConversion TakePrintfConversion(std::string_view& format, Span span) {
  const std::string_view start = format;
  format.remove_prefix(1);
  PrintfConversion conversion = {.flags = TakeAll(format, "-+ #0"), .width = TakeNumber(format)};
  if (Accept(format, '.')) conversion.precision = TakeNumber(format).value_or(0);
  const bool is_vector = Accept(format, 'v');
  if (is_vector) conversion.lanes = TakeNumber(format).value_or(0);
  const std::string_view length = TakeAll(format, "hlztj");
  const auto modifier = std::ranges::find(kLengthModifiers, length, &LengthModifier::text);
  if (modifier != kLengthModifiers.end()) conversion.bits = modifier->bits;
  const bool has_letter = !format.empty() && format.front() >= ' ' && format.front() <= '~';
  conversion.letter = has_letter ? TakeFront(format, 1).front() : ' ';

  const std::string_view fault = !length.empty() && !conversion.bits
                                     ? "the length modifiers are hh, h, hl and l"
                                     : FaultOf(conversion, is_vector);
  if (!fault.empty()) {
    Refuse(DiagnosticCode::kInvalidProgram, span, "'",
           start.substr(0, start.size() - format.size()),
           "' is not valid in a printf format: ", fault);
  }
  return conversion;
}

}  // namespace refract
