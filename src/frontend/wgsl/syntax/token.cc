#include "frontend/wgsl/syntax/token.h"

#include <array>

#include "base/concat.h"
#include "base/word_index.h"

namespace refract::wgsl {
namespace {

// clang-format off
constexpr auto kKeywords = std::to_array<std::string_view>({
    "alias", "break", "case", "const", "const_assert", "continue", "continuing", "default",
    "diagnostic", "discard", "else", "enable", "false", "fn", "for", "if", "let", "loop",
    "override", "requires", "return", "struct", "switch", "true", "var", "while",
});

constexpr auto kPunctuation = std::to_array<std::string_view>({
    "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "+=", "-=", "*=", "/=", "%=", "&=", "|=",
    "^=", "<<=", ">>=", "==", "!=", "<", "<=", ">", ">=", "&&", "||", "!", "~", "=", "++", "--",
    "->", "@", ":", "::", ",", ".", ";", "_", "{", "}", "[", "]", "(", ")", "<", ">",
});

constexpr auto kReservedWords = std::to_array<std::string_view>({
    "NULL", "Self", "abstract", "active", "alignas", "alignof", "as", "asm", "asm_fragment",
    "async", "attribute", "auto", "await", "become", "cast", "catch", "class", "co_await",
    "co_return", "co_yield", "coherent", "column_major", "common", "compile", "compile_fragment",
    "concept", "const_cast", "consteval", "constexpr", "constinit", "crate", "debugger", "decltype",
    "delete", "demote", "demote_to_helper", "do", "dynamic_cast", "enum", "explicit", "export",
    "extends", "extern", "external", "fallthrough", "filter", "final", "finally", "friend", "from",
    "fxgroup", "get", "goto", "groupshared", "highp", "impl", "implements", "import", "inline",
    "instanceof", "interface", "layout", "lowp", "macro", "macro_rules", "match", "mediump", "meta",
    "mod", "module", "move", "mut", "mutable", "namespace", "new", "nil", "noexcept", "noinline",
    "nointerpolation", "non_coherent", "noncoherent", "noperspective", "null", "nullptr", "of",
    "operator", "package", "packoffset", "partition", "pass", "patch", "pixelfragment", "precise",
    "precision", "premerge", "priv", "protected", "pub", "public", "readonly", "ref", "regardless",
    "register", "reinterpret_cast", "require", "resource", "restrict", "self", "set", "shared",
    "sizeof", "smooth", "snorm", "static", "static_assert", "static_cast", "std", "subroutine",
    "super", "target", "template", "this", "thread_local", "throw", "trait", "try", "type",
    "typedef", "typeid", "typename", "typeof", "union", "unless", "unorm", "unsafe", "unsized",
    "use", "using", "varying", "virtual", "volatile", "wgsl", "where", "with", "writeonly", "yield",
});
// clang-format on

constexpr auto kFirstKeyword = static_cast<size_t>(TokenKind::kAlias);
constexpr auto kFirstPunctuation = static_cast<size_t>(TokenKind::kPlus);
static_assert(kFirstKeyword + kKeywords.size() == kFirstPunctuation);
static_assert(kFirstPunctuation + kPunctuation.size() - 1 ==
              static_cast<size_t>(TokenKind::kTemplateEnd));

constexpr WordIndex kKeywordIndex(kKeywords);
constexpr WordIndex kReservedIndex(kReservedWords);

}  // namespace

std::string_view Spelling(TokenKind kind) {
  const auto index = static_cast<size_t>(kind);
  return IsKeyword(kind) ? kKeywords[index - kFirstKeyword]
                         : kPunctuation[index - kFirstPunctuation];
}

TokenKind ClassifyWord(std::string_view word) {
  if (word == "_") return TokenKind::kUnderscore;
  if (const auto keyword = kKeywordIndex.Find(word))
    return static_cast<TokenKind>(kFirstKeyword + *keyword);
  const bool reserved = word.starts_with("__") || kReservedIndex.Find(word);
  return reserved ? TokenKind::kInvalid : TokenKind::kIdentifier;
}

std::string ReservedWordMessage(std::string_view word) {
  return word.starts_with("__") ? "a name cannot start with two underscores"
                                : Concat("'", word, "' is a reserved word");
}

}  // namespace refract::wgsl
