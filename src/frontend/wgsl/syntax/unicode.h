// What the lexer must know of characters beyond ASCII.
#pragma once

#include <cstdint>

namespace refract::wgsl {

struct Character {
  char32_t code = 0;
  uint32_t length = 0;  // In bytes; 0 if the text is not UTF-8.
};
Character DecodeCharacter(const char* text, const char* end);

bool IsUnicodeLineBreak(char32_t code);
bool IsUnicodeBlank(char32_t code);
// The properties XID_Start and XID_Continue.
bool StartsIdentifier(char32_t code);
bool ContinuesIdentifier(char32_t code);

}  // namespace refract::wgsl
