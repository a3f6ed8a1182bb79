#include "clang_parser/guards/preprocessor_guard.h"

#include <clang/Lex/MacroArgs.h>
#include <clang/Lex/Preprocessor.h>

#include "base/ascii.h"
#include "base/concat.h"
#include "base/limits.h"

namespace refract {
namespace {

namespace tok = clang::tok;
using clang::Token;

// The cost of a token against kMaxMacroTokens. The ## and # operators make few tokens but long
// ones, so every 16 bytes count as one more token.
uint64_t WeightOf(const Token& token) {
  return 1 + (token.isAnnotation() ? 0 : token.getLength() / 16);
}

// The cost of a macro's argument. Stringizing with # costs extra, because Clang takes quadratic
// time to escape a string that is full of quotes.
uint64_t WeightOfArgument(const Token* first, bool is_quoted) {
  uint64_t weight = 0;
  for (const Token* token = first; token->isNot(tok::eof); ++token) {
    weight += WeightOf(*token) + (is_quoted ? WeightOf(*token) * WeightOf(*token) / 16 : 0);
  }
  return weight;
}

// Returns the length of the name or number, with any line continuations, that starts `text`.
size_t WordLength(llvm::StringRef text) {
  llvm::StringRef rest = text;
  while (!rest.empty()) {
    if (rest.consume_front("\\") || rest.consume_front("?\?/")) {
      rest = rest.ltrim();
    } else if (IsWordCharacter(rest[0]) || !IsAscii(rest[0]) ||
               llvm::StringRef(".+-'$").contains(rest[0])) {
      rest = rest.drop_front();
    } else {
      break;
    }
  }
  return text.size() - rest.size();
}

// Clang offers no way to cancel an expansion once it has announced it, so we empty the arguments
// instead. An `eof` token ends an argument, so we turn every token into one.
void EmptyArguments(clang::MacroArgs& arguments) {
  auto* first = const_cast<Token*>(arguments.getUnexpArgument(0));
  for (unsigned index = 0; index < arguments.getNumMacroArguments(); ++index) {
    ReplaceToken(first[index], tok::eof);
  }
}

// Clang offers no way to cancel a token paste, so we remove the ## operators from the macro's body
// instead.
void RemovePastes(const clang::MacroInfo& macro) {
  for (const Token& token : macro.tokens()) {
    if (token.is(tok::hashhash)) ReplaceToken(const_cast<Token&>(token), tok::unknown);
  }
}

// The number of the parameter that a token of the macro's body names, or -1.
int ParameterOf(const Token& token, const clang::MacroInfo& macro) {
  const clang::IdentifierInfo* word = token.getIdentifierInfo();
  return word != nullptr ? macro.getParameterNum(word) : -1;
}

// Whether the expansion pastes a ^ onto the end of another token. The result is never a valid
// token, and Clang crashes if it is OpenCL's reserved ^^.
bool PastesCaret(const clang::MacroInfo& macro, const clang::MacroArgs* arguments) {
  const llvm::ArrayRef<Token> body = macro.tokens();
  bool is_pasted = false;
  bool has_left_operand = false;
  for (size_t index = 0; index < body.size(); ++index) {
    if (body[index].is(tok::hashhash)) {
      is_pasted = true;
      continue;
    }
    const clang::IdentifierInfo* word = body[index].getIdentifierInfo();
    if (word != nullptr && word->isStr("__VA_OPT__")) {
      ++index;  // Skip the `(`, since a paste applies to the first token inside it.
      continue;
    }
    const int parameter = ParameterOf(body[index], macro);
    const Token& first = parameter >= 0 ? *arguments->getUnexpArgument(parameter) : body[index];
    has_left_operand = has_left_operand && is_pasted;
    if (has_left_operand && first.isOneOf(tok::caret, tok::caretequal)) return true;
    has_left_operand = has_left_operand || first.isNot(tok::eof);
    is_pasted = false;
  }
  return false;
}

}  // namespace

void PreprocessorGuard::Watch(Token& token) {
  Charge(1, token.getLocation());
  if (pragma_ != Pragma::kNone) CheckPragma(token);
  if (!preprocessor_.isParsingIfOrElifDirective()) {
    condition_tokens_ = 0;
  } else if (!token.isOneOf(tok::eod, tok::eof)) {
    brake_.Limit(++condition_tokens_, clang_limits::kMaxConditionTokens, token.getLocation(),
                 "this condition expands to more tokens");
    if (brake_.is_on()) ReplaceToken(token, tok::unknown);
  }
}

void PreprocessorGuard::FileChanged(clang::SourceLocation place, FileChangeReason reason,
                                    clang::SrcMgr::CharacteristicKind /*kind*/,
                                    clang::FileID /*previous*/) {
  // A line marker, such as `# 1 "a.h" 1`, claims to enter a file but is not at the start of one.
  const auto [file, offset] = preprocessor_.getSourceManager().getDecomposedLoc(place);
  if (reason == EnterFile && offset == 0) CountFile(file);
  if (!brake_.is_on() || preprocessor_.getCurrentLexer() == nullptr) return;
  auto& lexer = static_cast<clang::Lexer&>(*preprocessor_.getCurrentLexer());
  lexer.seek(lexer.getBuffer().size(), /*IsAtStartOfLine=*/true);
}

void PreprocessorGuard::CountFile(clang::FileID file) {
  const clang::SourceManager& sources = preprocessor_.getSourceManager();
  const clang::SourceLocation include = sources.getIncludeLoc(file);
  const clang::SourceLocation start = sources.getLocForStartOfFile(file);
  if (sources.isInSystemHeader(start) || sources.isWrittenInBuiltinFile(start)) return;
  source_bytes_ += sources.getFileIDSize(file);
  brake_.Limit(source_bytes_, clang_limits::kMaxSourceBytes, include.isValid() ? include : start,
               "the source, with all that it includes, has more bytes");
  MeasureWords(sources.getBufferData(file), start);
  if (include.isInvalid()) return;
  brake_.Limit(++includes_, clang_limits::kMaxIncludes, include, "more files are included");
  uint64_t depth = 0;
  for (auto at = include; at.isValid(); at = sources.getIncludeLoc(sources.getFileID(at))) ++depth;
  brake_.Limit(depth, clang_limits::kMaxIncludeDepth, include, "includes nest deeper");
}

// Limits the length of a word. Clang's lexer recurses for each consecutive line continuation, and
// for each sign in a number such as 1e+e+e+. Locating an error inside such a word would run the
// lexer on it, so the error points at the word's end.
void PreprocessorGuard::MeasureWords(llvm::StringRef text, clang::SourceLocation start) {
  if (text.size() <= clang_limits::kMaxWordBytes) return;
  for (llvm::StringRef rest = text; !rest.empty(); rest = rest.substr(1)) {
    const size_t length = WordLength(rest);
    rest = rest.substr(length);
    brake_.Limit(length, clang_limits::kMaxWordBytes,
                 start.getLocWithOffset(static_cast<int>(text.size() - rest.size())),
                 "the word that ends here, with its line continuations, has more bytes");
  }
}

// Refuses `#pragma clang __debug`, which prints to the host's streams, and `#pragma clang module`,
// which starts another compiler that has no guards.
void PreprocessorGuard::CheckPragma(Token& token) {
  const clang::IdentifierInfo* word = token.isAnnotation() ? nullptr : token.getIdentifierInfo();
  const llvm::StringRef name = word != nullptr ? word->getName() : "";
  if (pragma_ == Pragma::kAfterClang && (name == "__debug" || name == "module")) {
    brake_.Pull(DiagnosticCode::kUnsupported, token.getLocation(),
                Concat("'#pragma clang ", name.str(), "' is not supported"));
    ReplaceToken(token, tok::unknown);
  }
  pragma_ = pragma_ == Pragma::kAtStart && name == "clang" ? Pragma::kAfterClang : Pragma::kNone;
}

void PreprocessorGuard::MacroExpands(const Token& name, const clang::MacroDefinition& definition,
                                     clang::SourceRange /*range*/,
                                     const clang::MacroArgs* arguments) {
  auto* own_arguments = const_cast<clang::MacroArgs*>(arguments);
  brake_.Limit(++argument_depth_, clang_limits::kMaxMacroArgumentDepth, name.getLocation(),
               "macros nest deeper in each other's arguments");
  ChargeForBody(*definition.getMacroInfo(), own_arguments, name.getLocation());
  --argument_depth_;
  if (preprocessor_.getLangOpts().OpenCL && PastesCaret(*definition.getMacroInfo(), arguments)) {
    brake_.Pull(DiagnosticCode::kSyntax, name.getLocation(),
                "this macro pastes '^' to a token, which does not make one");
  }
  if (!brake_.is_on()) return;
  RemovePastes(*definition.getMacroInfo());
  name.getIdentifierInfo()->setHasMacroDefinition(false);
  if (arguments != nullptr) EmptyArguments(*own_arguments);
}

// Charges for the tokens that the expansion will produce. To count them we expand the arguments
// early. That changes nothing: Clang caches the results, and would expand them in the same order.
void PreprocessorGuard::ChargeForBody(const clang::MacroInfo& macro, clang::MacroArgs* arguments,
                                      clang::SourceLocation use) {
  const llvm::ArrayRef<Token> body = macro.tokens();
  const auto is = [&](size_t index, tok::TokenKind kind) {
    return index < body.size() && body[index].is(kind);
  };
  Charge(1, use);
  uint64_t pasted = 0;  // Each ## copies all that has been joined so far.
  for (size_t index = 0; index < body.size() && !brake_.is_on(); ++index) {
    if (is(index, tok::hashhash)) continue;
    const bool follows_paste = is(index - 1, tok::hashhash);
    const int parameter = ParameterOf(body[index], macro);
    uint64_t weight = WeightOf(body[index]);
    if (parameter >= 0) {
      const Token* argument = arguments->getUnexpArgument(parameter);
      const bool verbatim =
          follows_paste || is(index - 1, tok::hash) || is(index + 1, tok::hashhash);
      if (!verbatim && arguments->ArgNeedsPreexpansion(argument, preprocessor_)) {
        argument = arguments->getPreExpArgument(parameter, preprocessor_).data();
      }
      weight = WeightOfArgument(argument, is(index - 1, tok::hash));
    }
    pasted = follows_paste ? pasted + weight : weight;
    Charge(pasted, use);
  }
}

void PreprocessorGuard::Charge(uint64_t tokens, clang::SourceLocation place) {
  macro_tokens_ += tokens;
  brake_.Limit(macro_tokens_, clang_limits::kMaxMacroTokens, place,
               "macros and directives handle more tokens");
}

}  // namespace refract
