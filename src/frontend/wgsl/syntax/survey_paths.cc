// WESL's import statements, and the paths in its expressions.
#include <algorithm>
#include <array>
#include <utility>

#include "base/budget.h"
#include "base/concat.h"
#include "frontend/wgsl/syntax/parser.h"

namespace refract::wgsl {
namespace {

using enum TokenKind;

constexpr auto kWeslKeywords =
    std::to_array<std::string_view>({"as", "import", "package", "public", "self", "super"});

// The limit also bounds the recursion over an import's braces.
void Extend(std::string& path, std::string_view segment, Span span) {
  Append(path, path.empty() ? "" : kPathSeparator, segment);
  RequireWithin(path.size(), wgsl_limits::kMaxNameBytes, "this path has more bytes", span);
}

}  // namespace

void Parser::SurveyImport(const Prefix& prefix, bool is_public) {
  const Span start = (++token_)->span;
  std::string path;
  SurveyAnchor(path);
  SurveyImportTree(std::move(path), {.span = start,
                                     .is_public = is_public,
                                     .conditional = prefix.conditional,
                                     .filters = prefix.filters});
  Expect(kSemicolon);
}

// Parses what follows `path` in an import, and adds a copy of `import` for each leaf.
void Parser::SurveyImportTree(std::string path, Import import) {
  while (!At(kLeftBrace) && !At(kStar)) {
    import.name = SurveySegment(path).name;
    if (Accept(kColonColon)) continue;
    if (AtWord("as")) {
      ++token_;
      std::string alias;
      import.name = SurveySegment(alias).name;
    }
    import.path = names_.Intern(path);
    import.span.end = token_[-1].span.end;
    return outline_->imports.push_back(import);
  }
  import.name = {};
  if (At(kStar)) {
    if (path.empty()) Fail(token_->span, "'*' must follow the path of a module");
    if (import.is_public) Fail(token_->span, "a public import must name each item");
    import.path = names_.Intern(path);
    import.span.end = token_++->span.end;
    return outline_->imports.push_back(import);
  }
  ++token_;
  do {
    if (At(kLeftBrace)) FailExpected("a name");
    import.span = token_->span;
    SurveyImportTree(path, import);
  } while (Accept(kComma) && !At(kRightBrace));
  if (!Accept(kRightBrace)) FailExpected("',' or '}'");
}

// Parses `package::`, or any number of `super::`.
void Parser::SurveyAnchor(std::string& path) {
  const bool is_package = AtWord("package");
  while (is_package ? path.empty() : AtWord("super")) {
    Extend(path, names_[token_->name], token_->span);
    ++token_;
    Expect(kColonColon);
  }
}

const Token& Parser::SurveySegment(std::string& path) {
  const std::string_view word = names_[token_->name];
  if (std::ranges::count(kWeslKeywords, word) != 0) {
    Fail(token_->span, Concat("expected a name, found the keyword '", word, "'"));
  }
  Extend(path, word, token_->span);
  return ExpectName("a name");
}

// Makes the identifier that was just consumed stand for the whole path that it starts.
void Parser::JoinPath() {
  Token& first = *--token_;
  const uint32_t rest = Position() + 1;
  std::string path;
  SurveyAnchor(path);
  do {
    SurveySegment(path);
  } while (Accept(kColonColon));
  first.name = names_.Intern(path);
  first.span = SpanFrom(&first);
  EraseFrom(rest);
  outline_->paths.push_back(first.name);
}

}  // namespace refract::wgsl
