#include "frontend/wgsl/syntax/parser.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/concat.h"
#include "base/sort.h"
#include "base/work.h"
#include "frontend/wgsl/suggestion.h"

namespace refract::wgsl {

using enum TokenKind;

Parser::Parser(const SourceFile& file, Syntax syntax, Names& names, Diagnostics& diagnostics)
    : file_(&file),
      names_(names),
      diagnostics_(diagnostics),
      tokens_(Tokenize(file, syntax, names, diagnostics)),
      token_(tokens_.data()),
      scopes_(names.size()),
      last_mentioned_in_(names.size()) {
  ast_.files = {&file};
  ast_.expressions.Reserve(tokens_.size() / 2);
  ast_.statements.Reserve(tokens_.size() / 8);
  ast_.variables.Reserve(tokens_.size() / 16);
  ast_.declarations.Reserve(tokens_.size() / 32);
  ast_.expression_lists.reserve(tokens_.size() / 8);
  ast_.variable_lists.reserve(tokens_.size() / 16);
  ast_.attributes.reserve(tokens_.size() / 32);
  ast_.mentions.reserve(tokens_.size() / 8);
}

Ast Parser::ParseModule() {
  std::vector<FilterRule> global_filters;
  bool in_directives = true;
  while (!At(kEnd)) {
    CountWork(steps_++);
    const Token* const first = token_;
    try {
      if (in_directives && ParseDirective(global_filters)) continue;
      if (std::exchange(in_directives, false)) ApplyFilters(global_filters, 0, /*may_repeat=*/true);
      if (Accept(kSemicolon)) continue;
      AddDeclaration();
    } catch (const SyntaxError&) {
      SkipDeclaration(first);
    }
  }
  if (in_directives) ApplyFilters(global_filters, 0, /*may_repeat=*/true);
  return std::move(ast_);
}

Parser::Parser(ModuleScope& module_scope, Names& names, Diagnostics& diagnostics)
    : names_(names), diagnostics_(diagnostics), module_scope_(&module_scope) {}

Filters Parser::LinkDirectives(const SourceFile& file, std::vector<Token> tokens, Filters outer) {
  Start(file, std::move(tokens));
  ast_.files.push_back(&file);
  outer.begin = file.base;
  ast_.filters.push_back(outer);
  std::vector<FilterRule> rules;
  while (!At(kEnd)) {
    const Token* const first = token_;
    try {
      ParseDirective(rules);
    } catch (const SyntaxError&) {
      SkipStatement(first);
    }
  }
  ApplyFilters(rules, file.base, /*may_repeat=*/true);
  return ast_.filters.back();
}

DeclarationId Parser::LinkDeclaration(const SourceFile& file, std::vector<Token> tokens,
                                      Filters filters) {
  Start(file, std::move(tokens));
  filters.begin = token_->span.begin;
  ast_.filters.push_back(filters);
  try {
    return AddDeclaration();
  } catch (const SyntaxError&) {
    return {};
  }
}

Ast Parser::FinishLinking() {
  SortBy(ast_.files, &SourceFile::base);
  // Of two filters that begin at one offset, the later one applies.
  std::map<uint32_t, Filters> by_offset;
  for (const Filters& filters : ast_.filters) by_offset[filters.begin] = filters;
  ast_.filters.clear();
  for (const auto& [offset, filters] : by_offset) ast_.filters.push_back(filters);
  return std::move(ast_);
}

void Parser::Start(const SourceFile& file, std::vector<Token> tokens) {
  file_ = &file;
  tokens_ = std::move(tokens);
  token_ = tokens_.data();
}

DeclarationId Parser::AddDeclaration() {
  const Token* const first = token_;
  const auto first_mention = static_cast<uint32_t>(ast_.mentions.size());
  Declaration declaration = ParseDeclaration();
  declaration.mentions = {first_mention,
                          static_cast<uint32_t>(ast_.mentions.size() - first_mention)};
  declaration.token_count = static_cast<uint32_t>(token_ - first);
  return ast_.declarations.Add(declaration);
}

const Token& Parser::ExpectName(std::string_view what) {
  if (!At(kIdentifier)) FailExpected(what);
  return *token_++;
}

size_t Parser::ExpectOneOf(std::string_view what, std::span<const std::string_view> words) {
  if (!token_->name) FailExpected(Concat("the name of the ", what));
  const std::string_view word = names_[token_->name];
  const auto found = std::find(words.begin(), words.end(), word);
  if (found == words.end()) Fail(token_->span, UnknownWord(what, word, words));
  ++token_;
  return found - words.begin();
}

void Parser::Fail(Span span, std::string_view message) {
  diagnostics_.Error(DiagnosticCode::kSyntax, span, message);
  throw SyntaxError();
}

void Parser::FailExpected(std::string_view what) {
  if (At(kInvalid)) throw SyntaxError();
  const Span span = token_->span;
  if (At(kEnd)) Fail(span, Concat("expected ", what, ", found the end of the file"));
  const std::string_view found = TextOf(*file_, span);
  if (At(kTemplateStart)) {
    Fail(span, Concat("expected ", what,
                      ", found a template list; if '<' is meant to compare, put the comparison in "
                      "parentheses"));
  }
  Fail(span, Concat("expected ", what, ", found ", IsKeyword(token_->kind) ? "the keyword '" : "'",
                    found, "'"));
}

void Parser::FailExpectedToken(TokenKind kind) {
  // If a semicolon is missing at the end of a line, point there and not at the next line's token.
  if (kind == kSemicolon && !At(kInvalid) && !At(kTemplateStart)) {
    const uint32_t end = token_[-1].span.end;
    const bool ends_line =
        TextOf(*file_, {end, token_->span.begin}).find_first_of("\r\n") != std::string_view::npos;
    if (ends_line) Fail({end, end}, "expected ';'");
  }
  FailExpected(Concat("'", Spelling(kind), "'"));
}

// Moves past the statement that starts at `first`, but not out of its block.
void Parser::SkipStatement(const Token* first) {
  const Token* const error = token_;
  int depth = 0;
  for (token_ -= error - first; !At(kEnd); ++token_) {
    if (At(kLeftBrace)) ++depth;
    if (At(kRightBrace) && --depth < 0) return;
    if (depth != 0 || token_ < error) continue;
    if (token_ != first && (At(kLet) || At(kVar) || At(kReturn))) return;
    if ((At(kSemicolon) && first->kind != kFor) || (At(kRightBrace) && token_[1].kind != kElse)) {
      ++token_;
      return;
    }
  }
}

// Moves to what looks like the start of the next module-scope declaration.
void Parser::SkipDeclaration(const Token* first) {
  const Token* const error = token_;
  int depth = 0;
  for (token_ -= error - first; !At(kEnd); ++token_) {
    if (token_ >= error && token_ != first) {
      const bool follows_end = token_[-1].kind == kSemicolon || token_[-1].kind == kRightBrace;
      if (depth == 0 && follows_end && token_ != error) return;
      if ((At(kFn) || At(kStruct)) && token_[1].kind == kIdentifier) return;
    }
    if (At(kLeftBrace)) ++depth;
    if (At(kRightBrace) && depth > 0) --depth;
  }
}

}  // namespace refract::wgsl
