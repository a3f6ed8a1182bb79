#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/names.h"
#include "base/source_set.h"
#include "base/span.h"

namespace refract::wgsl {

enum class TokenKind : uint8_t {
  kEnd,
  kInvalid,  // The lexer has already reported an error for it.
  kErased,   // It was WESL's own syntax, whose meaning is now in an Outline.
  kIdentifier,
  kInteger,
  kFloat,

  // Keywords, in alphabetical order.
  kAlias,
  kBreak,
  kCase,
  kConst,
  kConstAssert,
  kContinue,
  kContinuing,
  kDefault,
  kDiagnostic,
  kDiscard,
  kElse,
  kEnable,
  kFalse,
  kFn,
  kFor,
  kIf,
  kLet,
  kLoop,
  kOverride,
  kRequires,
  kReturn,
  kStruct,
  kSwitch,
  kTrue,
  kVar,
  kWhile,

  // The operators that have a compound assignment, then those assignments in the same order.
  kPlus,
  kMinus,
  kStar,
  kSlash,
  kPercent,
  kAnd,
  kOr,
  kXor,
  kShiftLeft,
  kShiftRight,
  kPlusAssign,
  kMinusAssign,
  kStarAssign,
  kSlashAssign,
  kPercentAssign,
  kAndAssign,
  kOrAssign,
  kXorAssign,
  kShiftLeftAssign,
  kShiftRightAssign,

  // Comparisons.
  kEqual,
  kNotEqual,
  kLess,
  kLessEqual,
  kGreater,
  kGreaterEqual,

  kAndAnd,
  kOrOr,
  kBang,
  kTilde,
  kAssign,
  kPlusPlus,
  kMinusMinus,
  kArrow,
  kAt,
  kColon,
  kColonColon,  // Only in WESL.
  kComma,
  kPeriod,
  kSemicolon,
  kUnderscore,
  kLeftBrace,
  kRightBrace,
  kLeftBracket,
  kRightBracket,
  kLeftParen,
  kRightParen,
  kTemplateStart,
  kTemplateEnd,
};

struct Token {
  TokenKind kind = TokenKind::kEnd;
  Name name;  // For an identifier or a keyword.
  Span span;
};

inline std::string_view TextOf(const SourceFile& file, Span span) {
  return {file.text.data() + (span.begin - file.base), span.end - span.begin};
}

constexpr bool IsBetween(TokenKind kind, TokenKind first, TokenKind last) {
  return kind >= first && kind <= last;
}
constexpr bool IsKeyword(TokenKind kind) {
  return IsBetween(kind, TokenKind::kAlias, TokenKind::kWhile);
}
constexpr bool IsComparison(TokenKind kind) {
  return IsBetween(kind, TokenKind::kEqual, TokenKind::kGreaterEqual);
}
constexpr bool IsBitwise(TokenKind kind) {
  return IsBetween(kind, TokenKind::kAnd, TokenKind::kXor);
}
constexpr bool IsShift(TokenKind kind) {
  return IsBetween(kind, TokenKind::kShiftLeft, TokenKind::kShiftRight);
}
constexpr bool IsShortCircuit(TokenKind kind) {
  return IsBetween(kind, TokenKind::kAndAnd, TokenKind::kOrOr);
}
constexpr bool IsCompoundAssignment(TokenKind kind) {
  return IsBetween(kind, TokenKind::kPlusAssign, TokenKind::kShiftRightAssign);
}

// The distance in TokenKind from an operator, such as `+`, to its compound assignment, `+=`.
inline constexpr int kToCompoundAssignment =
    static_cast<int>(TokenKind::kPlusAssign) - static_cast<int>(TokenKind::kPlus);
constexpr TokenKind CompoundAssignmentOf(TokenKind op) {
  return static_cast<TokenKind>(static_cast<int>(op) + kToCompoundAssignment);
}
constexpr TokenKind OperatorOf(TokenKind compound_assignment) {
  return static_cast<TokenKind>(static_cast<int>(compound_assignment) - kToCompoundAssignment);
}

// Returns the text of a keyword or of punctuation.
std::string_view Spelling(TokenKind kind);

// A keyword, kUnderscore, kIdentifier, or kInvalid for a word that WGSL reserves.
TokenKind ClassifyWord(std::string_view word);

// Says why a word that ClassifyWord calls kInvalid cannot be a name.
std::string ReservedWordMessage(std::string_view word);

}  // namespace refract::wgsl
