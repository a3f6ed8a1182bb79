// Character classes. Unlike the functions of <cctype>, these do not depend on the host's locale.
#pragma once

#include <array>

namespace refract {

constexpr bool IsAscii(char c) { return static_cast<unsigned char>(c) < 0x80; }
constexpr bool IsDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool IsUpper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool IsLetter(char c) { return IsUpper(c) || (c >= 'a' && c <= 'z'); }

// This is a table because the lexer and the writers ask about every character of a program.
inline constexpr auto kWordCharacters = [] {
  std::array<bool, 256> table{};
  for (char c = '0'; c <= 'z'; ++c) table[c] = IsLetter(c) || IsDigit(c) || c == '_';
  return table;
}();

// Whether the character may appear in a C identifier.
constexpr bool IsWordCharacter(char c) { return kWordCharacters[static_cast<unsigned char>(c)]; }

}  // namespace refract
