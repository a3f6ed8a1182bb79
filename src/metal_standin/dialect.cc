#include "metal_standin/dialect.h"

#include <clang/Lex/Lexer.h>
#include <clang/Lex/Preprocessor.h>

#include <algorithm>
#include <vector>

#include "base/concat.h"
#include "metal_standin/attributes.h"
#include "metal_standin/library.h"
#include "metal_standin/prune_library.h"

namespace refract::metal {
namespace {

namespace tok = clang::tok;
using clang::Token;

constexpr uint32_t kFirstVersionWithCoherence = 320;

bool IsMissingFromMetal(const Token& token) {
  return token.isOneOf(tok::kw_double, tok::kw_goto, tok::kw_virtual, tok::kw_try, tok::kw_throw,
                       tok::kw_new, tok::kw_typeid, tok::kw_dynamic_cast, tok::kw_register,
                       tok::kw_thread_local, tok::kw_asm, tok::kw___int128, tok::kw__Complex,
                       tok::kw__Float16);
}

bool IsQualifier(const Token& token) { return token.isOneOf(tok::kw_const, tok::kw_volatile); }

class Translator {
 public:
  Translator(clang::Preprocessor& preprocessor, uint32_t version)
      : preprocessor_(preprocessor), version_(version) {}

  ThreadMarks Run() {
    ReadAll();
    out_.reserve(in_.size() + in_.size() / 8);
    while (at_ < in_.size()) TranslateNext();
    PruneLibrary(preprocessor_.getSourceManager(), out_);
    auto tokens = std::make_unique<Token[]>(out_.size());
    std::ranges::copy(out_, tokens.get());
    preprocessor_.EnterTokenStream(std::move(tokens), out_.size(), /*DisableMacroExpansion=*/true,
                                   /*IsReinject=*/false);
    return std::move(thread_marks_);
  }

 private:
  void ReadAll() {
    preprocessor_.EnterMainSourceFile();
    Token token;
    do {
      preprocessor_.Lex(token);
      in_.push_back(token);
      words_.push_back(SpellingOf(token));
    } while (token.isNot(tok::eof));
  }

  static std::string_view SpellingOf(const Token& token) {
    if (token.isAnnotation() || token.is(tok::eof)) return "";
    if (token.isLiteral()) return {token.getLiteralData(), token.getLength()};
    if (const clang::IdentifierInfo* name = token.getIdentifierInfo()) return name->getName();
    const char* punctuator = tok::getPunctuatorSpelling(token.getKind());
    return punctuator != nullptr ? punctuator : "";
  }

  // Looking past the end gives the end-of-file token.
  const Token& Peek(size_t ahead) const { return in_[std::min(at_ + ahead, in_.size() - 1)]; }

  void TranslateNext() {
    if (Peek(0).is(tok::l_square) && Peek(1).is(tok::l_square) && Peek(2).is(tok::identifier) &&
        FindAttribute(words_[at_ + 2]) != nullptr) {
      TranslateAttributes();
      return;
    }
    if (Peek(0).is(tok::identifier)) {
      TranslateName();
    } else if (const auto literal = RespellHalfLiteral(words_[at_])) {
      EmitLiteral(tok::numeric_constant, *literal);
    } else {
      RefuseMissingKeyword();
      out_.push_back(Peek(0));
      if (Peek(0).is(tok::question)) TranslateBranch();
    }
    ++at_;
  }

  bool InLibrary() const {
    const clang::SourceManager& sources = preprocessor_.getSourceManager();
    return sources.isInSystemHeader(sources.getSpellingLoc(Peek(0).getLocation()));
  }

  // Puts `__metal_branch(),` after a `?`, for the reason in detail/vector.h. A literal is left
  // alone, since it may be a null pointer constant, which the comma would turn into a plain
  // integer.
  void TranslateBranch() {
    if (Peek(1).isLiteral() || InLibrary()) return;
    EmitName(tok::identifier, "__metal_branch");
    Emit({tok::l_paren, tok::r_paren, tok::comma});
  }

  void RefuseMissingKeyword() {
    const bool long_long = Peek(0).is(tok::kw_long) && Peek(1).is(tok::kw_long);
    if ((!long_long && !IsMissingFromMetal(Peek(0))) || InLibrary()) return;
    RefuseWord("Metal has no '%0'", long_long ? "long long" : words_[at_]);
  }

  template <unsigned kSize>
  void RefuseWord(const char (&format)[kSize], llvm::StringRef word) {
    clang::DiagnosticsEngine& engine = preprocessor_.getDiagnostics();
    engine.Report(Peek(0).getLocation(),
                  engine.getCustomDiagID(clang::DiagnosticsEngine::Error, format))
        << word;
  }

  // `coherent` is a qualifier from MSL 3.2, and an ordinary name before that.
  void TranslateCoherent() {
    const bool has_scope = Peek(1).is(tok::l_paren) && Peek(3).is(tok::r_paren) &&
                           (words_[at_ + 2] == "device" || words_[at_ + 2] == "threadgroup");
    if (version_ < kFirstVersionWithCoherence) {
      if (has_scope) RefuseWord("'%0' needs MSL 3.2", words_[at_]);
      out_.push_back(Peek(0));
    } else if (has_scope) {
      at_ += 3;
    }
  }

  void TranslateName() {
    const std::string_view word = words_[at_];
    if (word == "device") {
      Emit(tok::kw___global);
    } else if (word == "constant") {
      Emit(tok::kw_const);
      Emit(tok::kw___constant);
    } else if (word == "threadgroup") {
      if (DeclaresThreadgroupVariable(words_, at_)) Emit(tok::kw_static);
      Emit(tok::kw___local);
    } else if (word == "thread") {
      TranslateThread();
    } else if (word == "coherent") {
      TranslateCoherent();
    } else if (word == "kernel" || word == "vertex" || word == "fragment") {
      Emit({tok::kw___attribute, tok::l_paren, tok::l_paren});
      OpenAnnotation();
      Emit({tok::r_paren, tok::r_paren, tok::r_paren});
    } else if (word == "__METAL_SWIZZLES") {
      EmitText(SwizzleMembers(words_));
    } else {
      out_.push_back(Peek(0));
    }
  }

  void TranslateThread() {
    size_t ahead = 1;
    while (IsQualifier(Peek(ahead))) ++ahead;
    const auto before = std::find_if_not(out_.rbegin(), out_.rend(), IsQualifier);
    const bool on_method = before != out_.rend() && before->is(tok::r_paren) &&
                           Peek(ahead).isOneOf(tok::l_brace, tok::semi, tok::colon, tok::equal,
                                               tok::arrow, tok::kw_noexcept, tok::kw___attribute);
    if (on_method && !FollowsConstructor()) {
      Emit(tok::kw___private);
    } else {
      thread_marks_.insert(Peek(ahead).getLocation());
    }
  }

  // Whether the preceding parameter list belongs to a constructor or a destructor. We recognize
  // those by their lack of a result type.
  bool FollowsConstructor() const {
    size_t open = at_;
    while (open > 0 && in_[open].isNot(tok::r_paren)) --open;
    for (int depth = 1; depth > 0 && open > 0;) {
      --open;
      if (in_[open].is(tok::r_paren)) ++depth;
      if (in_[open].is(tok::l_paren)) --depth;
    }
    return open >= 2 &&
           in_[open - 2].isOneOf(tok::semi, tok::l_brace, tok::r_brace, tok::colon, tok::tilde,
                                 tok::kw_explicit, tok::kw_constexpr, tok::kw_inline);
  }

  // Translates [[...]] to __attribute__((...)), which is valid wherever Metal's syntax is, except
  // between a name and its array bounds. There we write [[clang::annotate(...)]].
  void TranslateAttributes() {
    size_t length = 2;
    for (int depth = 2; depth > 0 && Peek(length).isNot(tok::eof); ++length) {
      if (Peek(length).is(tok::l_square)) ++depth;
      if (Peek(length).is(tok::r_square)) --depth;
    }
    const size_t end = at_ + length;
    const bool before_bounds =
        Peek(length).is(tok::l_square) && Peek(length + 1).isNot(tok::l_square);
    // The host supplies a function constant's value, but C++ requires an initializer.
    const bool needs_value = words_[at_ + 2] == "function_constant" && Peek(length).is(tok::semi);

    if (before_bounds) {
      Emit({tok::l_square, tok::l_square});
    } else {
      Emit({tok::kw___attribute, tok::l_paren, tok::l_paren});
    }
    for (at_ += 2; at_ + 2 < end;) TranslateAttribute(end - 2, before_bounds);
    const tok::TokenKind closer = before_bounds ? tok::r_square : tok::r_paren;
    Emit({closer, closer});
    if (needs_value) Emit({tok::equal, tok::l_brace, tok::r_brace});
    at_ = end;
  }

  // Translates one attribute of a list. If the current token names none, it is copied unchanged.
  void TranslateAttribute(size_t end, bool scoped) {
    const Attribute* attribute = FindAttribute(words_[at_]);
    if (attribute == nullptr) {
      out_.push_back(in_[at_++]);
      return;
    }
    if (scoped) {
      EmitName(tok::identifier, "clang");
      Emit(tok::coloncolon);
    }
    OpenAnnotation();
    ++at_;
    if (Peek(0).isNot(tok::l_paren)) {
      Emit(tok::r_paren);
      return;
    }
    Emit(tok::comma);
    ++at_;
    if (attribute->argument == Attribute::Argument::kWord && Peek(0).is(tok::identifier)) {
      EmitQuotedWord();
      ++at_;
    }
    for (int depth = 1; depth > 0 && at_ < end; out_.push_back(in_[at_++])) {
      if (Peek(0).is(tok::l_paren)) ++depth;
      if (Peek(0).is(tok::r_paren)) --depth;
    }
  }

  void OpenAnnotation() {
    EmitName(tok::identifier, "annotate");
    Emit(tok::l_paren);
    EmitQuotedWord();
  }

  // The functions below add output tokens at the source location of the current input token.

  Token& Add(tok::TokenKind kind) {
    Token& token = out_.emplace_back();
    token.startToken();
    token.setKind(kind);
    token.setLocation(Peek(0).getLocation());
    return token;
  }

  // If `kind` is a keyword, this also registers the name as that keyword.
  void EmitName(tok::TokenKind kind, llvm::StringRef name) {
    Add(kind).setIdentifierInfo(&preprocessor_.getIdentifierTable().get(name, kind));
  }

  void Emit(tok::TokenKind kind) {
    if (const char* keyword = tok::getKeywordSpelling(kind)) {
      EmitName(kind, keyword);
    } else {
      Add(kind);
    }
  }

  void Emit(std::initializer_list<tok::TokenKind> kinds) {
    for (const tok::TokenKind kind : kinds) Emit(kind);
  }

  void EmitLiteral(tok::TokenKind kind, const std::string& text) {
    preprocessor_.CreateString(text, Add(kind), Peek(0).getLocation(), Peek(0).getLocation());
  }

  void EmitQuotedWord() { EmitLiteral(tok::string_literal, Concat('"', words_[at_], '"')); }

  // Adds the tokens of `text`, as if they came from another header of the library.
  void EmitText(const std::string& text) {
    clang::SourceManager& sources = preprocessor_.getSourceManager();
    const clang::FileID file = sources.createFileID(
        llvm::MemoryBuffer::getMemBufferCopy(text, "<swizzles>"), clang::SrcMgr::C_System, 0, 0,
        sources.getFileLoc(Peek(0).getLocation()));
    clang::Lexer lexer(file, sources.getBufferOrFake(file), sources, preprocessor_.getLangOpts());
    Token token;
    for (lexer.LexFromRawLexer(token); token.isNot(tok::eof); lexer.LexFromRawLexer(token)) {
      if (token.is(tok::raw_identifier)) preprocessor_.LookUpIdentifierInfo(token);
      out_.push_back(token);
    }
  }

  clang::Preprocessor& preprocessor_;
  uint32_t version_;
  std::vector<Token> in_;
  std::vector<std::string_view> words_;  // The spellings of in_.
  size_t at_ = 0;
  std::vector<Token> out_;
  ThreadMarks thread_marks_;
};

}  // namespace

ThreadMarks TranslateDialect(clang::Preprocessor& preprocessor, uint32_t version) {
  return Translator(preprocessor, version).Run();
}

}  // namespace refract::metal
