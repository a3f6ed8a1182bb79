#include "frontend/wgsl/syntax/unicode.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <span>

namespace refract::wgsl {
namespace {

struct Range {
  char32_t first, last;
};

// Unicode derives XID_Start and XID_Continue from a character's general category, except in the
// ranges below, where the answer is the opposite. kExceptions applies to both properties, and the
// other two lists to one each.
constexpr auto kExceptions = std::to_array<Range>({
    {0x037A, 0x037A},
    {0x2118, 0x2118},
    {0x212E, 0x212E},
    {0x2E2F, 0x2E2F},
    {0xFC5E, 0xFC63},
    {0xFDFA, 0xFDFB},
    {0xFE70, 0xFE70},
    {0xFE72, 0xFE72},
    {0xFE74, 0xFE74},
    {0xFE76, 0xFE76},
    {0xFE78, 0xFE78},
    {0xFE7A, 0xFE7A},
    {0xFE7C, 0xFE7C},
    {0xFE7E, 0xFE7E},
});
constexpr auto kStartExceptions =
    std::to_array<Range>({{0x0E33, 0x0E33}, {0x0EB3, 0x0EB3}, {0x1885, 0x1886}, {0xFF9E, 0xFF9F}});
constexpr auto kContinueExceptions =
    std::to_array<Range>({{0x00B7, 0x00B7}, {0x0387, 0x0387}, {0x1369, 0x1371}, {0x19DA, 0x19DA}});

bool IsIn(std::span<const Range> ranges, char32_t code) {
  return std::any_of(ranges.begin(), ranges.end(),
                     [&](Range range) { return code >= range.first && code <= range.last; });
}

utf8proc_category_t CategoryOf(char32_t code) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(code));
}

bool IsLetter(utf8proc_category_t category) {
  return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) ||
         category == UTF8PROC_CATEGORY_NL;
}

}  // namespace

Character DecodeCharacter(const char* text, const char* end) {
  utf8proc_int32_t code = 0;
  const utf8proc_ssize_t length =
      utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text), end - text, &code);
  if (length <= 0) return {};
  return {static_cast<char32_t>(code), static_cast<uint32_t>(length)};
}

bool IsUnicodeLineBreak(char32_t code) { return code == 0x85 || code == 0x2028 || code == 0x2029; }

bool IsUnicodeBlank(char32_t code) {
  return IsUnicodeLineBreak(code) || code == 0x200E || code == 0x200F;
}

bool StartsIdentifier(char32_t code) {
  return IsLetter(CategoryOf(code)) != (IsIn(kExceptions, code) || IsIn(kStartExceptions, code));
}

bool ContinuesIdentifier(char32_t code) {
  const utf8proc_category_t category = CategoryOf(code);
  const bool by_category = IsLetter(category) || category == UTF8PROC_CATEGORY_MN ||
                           category == UTF8PROC_CATEGORY_MC || category == UTF8PROC_CATEGORY_ND ||
                           category == UTF8PROC_CATEGORY_PC;
  return by_category != (IsIn(kExceptions, code) || IsIn(kContinueExceptions, code));
}

}  // namespace refract::wgsl
