#include "frontend/wgsl/syntax/lexer.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <string_view>
#include <utility>

#include "base/ascii.h"
#include "base/concat.h"
#include "base/limits.h"
#include "base/work.h"
#include "frontend/wgsl/syntax/unicode.h"

namespace refract::wgsl {
namespace {

using enum TokenKind;

constexpr char Lowercase(char c) { return static_cast<char>(c | 0x20); }
constexpr bool IsHexDigit(char c) {
  return IsDigit(c) || (Lowercase(c) >= 'a' && Lowercase(c) <= 'f');
}
constexpr bool IsLineBreak(char c) { return c >= '\n' && c <= '\r'; }

constexpr auto kBlanks = [] {
  std::array<bool, 256> table{};
  for (char c = '\t'; c <= ' '; ++c) table[c] = c == ' ' || c == '\t' || IsLineBreak(c);
  return table;
}();
constexpr bool IsBlank(char c) { return kBlanks[static_cast<unsigned char>(c)]; }

// Outside a word, these bytes may start something other than punctuation.
constexpr auto kIsUnusual = [] {
  std::array<bool, 256> table{};
  std::fill(table.begin() + 0x80, table.end(), true);
  for (const char c : {'\0', '.', '/', '#'}) table[c] = true;
  return table;
}();

// A loop over a member would store it at each step, since a char may alias anything.
const char* SkipWhile(const char* at, auto holds) {
  while (holds(*at)) ++at;
  return at;
}

// Skips the ASCII characters above '\r', which neither end a line nor need decoding.
const char* SkipPlainText(const char* at, const char* end) {
  constexpr uint64_t kEachByte = 0x0101010101010101;
  for (uint64_t bytes = 0; end - at >= 8; at += 8) {
    std::memcpy(&bytes, at, 8);
    // The subtraction sets the high bit of the first byte that is too low.
    if (((bytes | (bytes - (('\r' + 1) * kEachByte))) & (0x80 * kEachByte)) != 0) break;
  }
  return SkipWhile(at, [](char c) { return static_cast<signed char>(c) > '\r'; });
}

// Says what replaces a directive of C's preprocessor, or returns "" for any other word.
std::string_view ReplacementFor(std::string_view directive) {
  if (directive == "include" || directive == "import") {
    return "compile the source as WESL, and write 'import package::file::name;'";
  }
  if (directive == "define") return "write 'const NAME = VALUE;'";
  for (const std::string_view word : {"if", "ifdef", "ifndef", "elif", "else", "endif"}) {
    if (directive == word) return "compile the source as WESL, and write '@if(NAME)'";
  }
  return {};
}

// The methods for rare cases are marked noinline, which keeps the common ones small and fast.
class Lexer {
 public:
  Lexer(const SourceFile& file, Syntax syntax, Names& names, Diagnostics& diagnostics)
      : file_(file),
        syntax_(syntax),
        names_(names),
        diagnostics_(diagnostics),
        at_(file.text.data()),
        end_(at_ + file.text.size()) {}

  std::vector<Token> Run() {
    tokens_.reserve((file_.text.size() / 3) + 1);
    for (;;) {
      start_ = at_ = SkipWhile(at_, IsBlank);
      if (IsWordCharacter(*at_)) {
        IsDigit(*at_) ? LexNumber() : LexWord();
      } else if (!kIsUnusual[static_cast<unsigned char>(*at_)]) {
        Add(LexPunctuation());
      } else if (*at_ == '.' && !IsDigit(at_[1])) {
        ++at_;
        Add(kPeriod);
      } else if (at_ == end_) {
        break;
      } else {
        LexUnusual();
      }
    }
    Add(kEnd);
    SpendWork(tokens_.size());  // The limit on a source's size keeps this from coming too late.
    return std::move(tokens_);
  }

 private:
  // A '<' that starts a template list if a '>' follows inside the same brackets.
  struct Candidate {
    size_t token;
    uint32_t depth;
  };

  Span SpanOf(const char* begin, const char* end) const {
    const auto offset = static_cast<uint32_t>(file_.base + (begin - file_.text.data()));
    return {offset, static_cast<uint32_t>(offset + (end - begin))};
  }
  std::string_view Text() const { return {start_, at_}; }
  void Add(TokenKind kind, Name name = {}) { tokens_.push_back({kind, name, SpanOf(start_, at_)}); }
  [[gnu::noinline]] TokenKind Invalid(std::string_view message) {
    diagnostics_.Error(DiagnosticCode::kSyntax, SpanOf(start_, at_), message);
    return kInvalid;
  }
  bool Accept(char c) {
    if (*at_ != c) return false;
    ++at_;
    return true;
  }

  // Decodes the next character. Invalid UTF-8 or a NUL ends the compile, since the file is not
  // text.
  Character Peek() const {
    const Character character = DecodeCharacter(at_, end_);
    if (character.length == 0)
      Refuse(DiagnosticCode::kSyntax, SpanOf(at_, at_ + 1), "WGSL must be encoded as UTF-8");
    if (character.code == 0)
      Refuse(DiagnosticCode::kSyntax, SpanOf(at_, at_ + 1), "WGSL cannot contain a null character");
    return character;
  }

  void SkipLineComment() {
    for (;;) {
      at_ = SkipPlainText(at_, end_);
      if (at_ == end_ || IsLineBreak(*at_)) return;
      const Character character = Peek();
      if (IsUnicodeLineBreak(character.code)) return;
      at_ += character.length;
    }
  }

  void SkipBlockComment() {
    uint32_t depth = 0;
    do {
      if (at_ == end_)
        Refuse(DiagnosticCode::kSyntax, SpanOf(start_, start_ + 2), "this comment is never closed");
      if (at_[0] == '/' && at_[1] == '*') {
        ++depth;
        at_ += 2;
      } else if (at_[0] == '*' && at_[1] == '/') {
        --depth;
        at_ += 2;
      } else {
        at_ += static_cast<signed char>(*at_) > 0 ? 1 : Peek().length;
      }
    } while (depth != 0);
  }

  void LexUnusual() {
    if (!IsAscii(*at_)) return LexNonAscii();
    if (*at_ == '.') return LexNumber();
    if (*at_ == '/' && at_[1] == '/') return SkipLineComment();
    if (*at_ == '/' && at_[1] == '*') return SkipBlockComment();
    if (*at_ == '#') return LexHash();
    if (*at_ == '\0') Peek();
    Add(LexPunctuation());
  }

  // A directive's line gives no tokens, so that its words cause no more errors.
  [[gnu::noinline]] void LexHash() {
    for (++at_; IsWordCharacter(*at_);) ++at_;
    const std::string_view replacement = ReplacementFor(Text().substr(1));
    if (replacement.empty()) {
      at_ = start_ + 1;
      return Add(Invalid("unexpected character '#'; WGSL has no preprocessor"));
    }
    Invalid(Concat("WGSL has no preprocessor; ", replacement));
    SkipLineComment();
  }

  [[gnu::noinline]] void LexNonAscii() {
    constexpr char32_t kByteOrderMark = 0xFEFF;
    const Character character = Peek();
    at_ += character.length;
    if (StartsIdentifier(character.code)) {
      LexWord();
    } else if (character.code == kByteOrderMark) {
      Invalid("WGSL cannot contain a byte-order mark");
    } else if (!IsUnicodeBlank(character.code)) {
      Add(Invalid(Concat("unexpected character '", Text(), "'")));
    }
  }

  void LexWord() {
    at_ = SkipWhile(at_, IsWordCharacter);
    if (!IsAscii(*at_)) SkipRestOfWord();
    const Name name = names_.Intern(Text());
    TokenKind& kind = word_kinds_[name];
    if (kind == kEnd) kind = ClassifyNewWord();
    Add(kind, name);
  }

  [[gnu::noinline]] void SkipRestOfWord() {
    while (!IsAscii(*at_)) {
      const Character character = Peek();
      if (!ContinuesIdentifier(character.code)) return;
      at_ = SkipWhile(at_ + character.length, IsWordCharacter);
    }
  }

  // A reserved word counts as an identifier after this, so each is reported only once.
  [[gnu::noinline]] TokenKind ClassifyNewWord() {
    if (Text().size() > wgsl_limits::kMaxNameBytes) {
      Refuse(DiagnosticCode::kLimit, SpanOf(start_, at_), "this name is longer than the limit of ",
             wgsl_limits::kMaxNameBytes, " bytes");
    }
    const TokenKind kind = ClassifyWord(Text());
    if (kind != kInvalid) return kind;
    if (syntax_ == Syntax::kWesl) return kIdentifier;
    // The rest of a source that is meant as WESL would give only misleading errors.
    if (Text() == "import" && (tokens_.empty() || tokens_.back().kind == kSemicolon)) {
      Refuse(DiagnosticCode::kSyntax, SpanOf(start_, at_),
             "WGSL has no 'import'; compile the source as WESL");
    }
    Invalid(ReservedWordMessage(Text()));
    return kIdentifier;
  }

  bool SkipDigits(bool hex) {
    const char* const first = at_;
    at_ = hex ? SkipWhile(at_, IsHexDigit) : SkipWhile(at_, IsDigit);
    return at_ != first;
  }

  bool SkipExponent(char letter) {
    if (Lowercase(*at_) != letter) return false;
    const char* const digits = at_ + (at_[1] == '+' || at_[1] == '-' ? 2 : 1);
    if (!IsDigit(*digits)) return false;
    at_ = digits;
    return SkipDigits(false);
  }

  void LexNumber() {
    const bool hex = at_[0] == '0' && Lowercase(at_[1]) == 'x';
    if (hex) at_ += 2;
    bool has_digits = SkipDigits(hex);
    const bool has_point = Accept('.');
    if (has_point) has_digits |= SkipDigits(hex);
    const bool has_exponent = SkipExponent(hex ? 'p' : 'e');
    const bool whole = !has_point && !has_exponent;
    const bool has_float_suffix = (!hex || has_exponent) && (Accept('f') || Accept('h'));
    if (whole && !has_float_suffix) {
      const char* const sign = *at_ == 'l' ? at_ + 1 : at_;  // `li` and `lu` are for 64 bits.
      if (*sign == 'i' || *sign == 'u') at_ = sign + 1;
    }

    if (!has_digits || IsWordCharacter(*at_)) {
      while (IsWordCharacter(*at_)) ++at_;
      Add(Invalid(Concat("'", Text(), "' is not a number")));
    } else if (whole && start_[0] == '0' && IsDigit(start_[1])) {
      Add(Invalid("a whole number cannot have a leading zero"));
    } else {
      Add(whole && !has_float_suffix ? kInteger : kFloat);
    }
  }

  TokenKind LexPunctuation() {
    switch (*at_++) {
      case '(':
        return OpenBracket(kLeftParen);
      case '[':
        return OpenBracket(kLeftBracket);
      case ')':
        return CloseBracket(kRightParen);
      case ']':
        return CloseBracket(kRightBracket);
      case '{':
        return EndExpression(kLeftBrace);
      case '}':
        return kRightBrace;
      case ';':
        return EndExpression(kSemicolon);
      case ':':
        return syntax_ == Syntax::kWesl && Accept(':') ? kColonColon : EndExpression(kColon);
      case ',':
        return kComma;
      case '@':
        return kAt;
      case '~':
        return kTilde;
      case '!':
        return Accept('=') ? kNotEqual : kBang;
      case '=':
        return Accept('=') ? kEqual : EndExpression(kAssign);
      case '+':
        return Accept('+') ? kPlusPlus : OperatorOrAssignment(kPlus);
      case '-':
        if (Accept('>')) return kArrow;
        return Accept('-') ? kMinusMinus : OperatorOrAssignment(kMinus);
      case '*':
        return OperatorOrAssignment(kStar);
      case '/':
        return OperatorOrAssignment(kSlash);
      case '%':
        return OperatorOrAssignment(kPercent);
      case '^':
        return OperatorOrAssignment(kXor);
      case '&':
        return Accept('&') ? DropCandidates(kAndAnd) : OperatorOrAssignment(kAnd);
      case '|':
        return Accept('|') ? DropCandidates(kOrOr) : OperatorOrAssignment(kOr);
      case '<':
        return LexLess();
      case '>':
        return LexGreater();
      case '?':
        return Invalid("WGSL has no '?:'; use 'select(if_false, if_true, condition)'");
      default:
        return UnexpectedCharacter();
    }
  }

  [[gnu::noinline]] TokenKind UnexpectedCharacter() {
    if (*start_ < ' ' || *start_ == '\x7F') return Invalid("unexpected control character");
    return Invalid(Concat("unexpected character '", Text(), "'"));
  }

  TokenKind OperatorOrAssignment(TokenKind op) {
    return Accept('=') ? EndExpression(CompoundAssignmentOf(op)) : op;
  }

  // Template list discovery.

  TokenKind LexLess() {
    if (Accept('<')) return OperatorOrAssignment(kShiftLeft);
    if (Accept('=')) return kLessEqual;
    const TokenKind previous = tokens_.empty() ? kEnd : tokens_.back().kind;
    if (previous == kIdentifier || previous == kVar) {
      candidates_.push_back({tokens_.size(), depth_});
    }
    return kLess;
  }

  TokenKind LexGreater() {
    if (!candidates_.empty() && candidates_.back().depth == depth_) {
      tokens_[candidates_.back().token].kind = kTemplateStart;
      candidates_.pop_back();
      return kTemplateEnd;
    }
    if (Accept('>')) return OperatorOrAssignment(kShiftRight);
    return Accept('=') ? kGreaterEqual : kGreater;
  }

  TokenKind OpenBracket(TokenKind kind) {
    ++depth_;
    return kind;
  }

  TokenKind CloseBracket(TokenKind kind) {
    DropCandidates(kind);
    if (depth_ != 0) --depth_;
    return kind;
  }

  TokenKind DropCandidates(TokenKind kind) {
    while (!candidates_.empty() && candidates_.back().depth >= depth_) candidates_.pop_back();
    return kind;
  }

  TokenKind EndExpression(TokenKind kind) {
    depth_ = 0;
    candidates_.clear();
    return kind;
  }

  const SourceFile& file_;
  const Syntax syntax_;
  Names& names_;
  Diagnostics& diagnostics_;
  const char* at_;
  const char* const end_;
  const char* start_ = nullptr;  // The start of the current token.
  std::vector<Token> tokens_;
  IdMap<Name, TokenKind> word_kinds_;  // kEnd until the word is first seen.
  std::vector<Candidate> candidates_;
  uint32_t depth_ = 0;  // How many parentheses and square brackets are open.
};

}  // namespace

std::vector<Token> Tokenize(const SourceFile& file, Syntax syntax, Names& names,
                            Diagnostics& diagnostics) {
  return Lexer(file, syntax, names, diagnostics).Run();
}

}  // namespace refract::wgsl
