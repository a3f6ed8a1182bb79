#include "clang_parser/guards/crash_guard.h"

#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>

#include <utility>

#include "base/concat.h"
#include "base/limits.h"

namespace refract {
namespace {

namespace tok = clang::tok;
using clang::Token;

// Clang reports a struct that contains itself, but keeps the member, and then loops forever when it
// checks a kernel parameter of that type. Changing the invalid member to an int breaks the cycle.
void ForgetInvalidMembers(clang::Sema& sema) {
  const auto* record = llvm::dyn_cast<clang::RecordDecl>(sema.CurContext);
  if (record == nullptr || !record->isInvalidDecl()) return;
  for (clang::FieldDecl* field : record->fields()) {
    if (field->isInvalidDecl()) field->setType(sema.Context.IntTy);
  }
}

// Whether the token starts OpenCL's reserved `^^`. Clang has already reported the operator, and
// would crash if a later error made it measure the token.
bool StartsReservedXor(const Token& token, const clang::Sema& sema) {
  if (token.isNot(tok::caret)) return false;
  const char* text = sema.getSourceManager().getCharacterData(token.getLocation());
  return clang::Lexer::getCharAndSizeNoWarn(text + token.getLength(), sema.getLangOpts()).Char ==
         '^';
}

// Whether the name is a builtin or an attribute whose arguments Clang uses without checking them,
// so that a missing or wrong argument crashes it.
bool TrustsArguments(llvm::StringRef name, bool is_attribute) {
  if (!is_attribute) return name == "__builtin_allow_sanitize_check";
  return llvm::is_contained({"swift_error", "swift_async_error"}, name.trim('_'));
}

}  // namespace

void CrashGuard::Watch(const Token& token, size_t bracket_depth, clang::Sema& sema) {
  const bool is_attribute = NamesAttribute(token, bracket_depth);
  if (token.is(tok::identifier)) {
    const std::string_view name = token.getIdentifierInfo()->getName();
    if (TrustsArguments(name, is_attribute)) {
      brake_.Pull(DiagnosticCode::kUnsupported, token.getLocation(),
                  Concat("'", name, "' is not supported"));
    }
  }
  LimitChoices(token, bracket_depth);
  if (sema.getLangOpts().OpenCL) {
    if (StartsReservedXor(token, sema))
      brake_.Pull(DiagnosticCode::kSyntax, token.getLocation(), "nothing after '^^' is read");
    if (previous_ == tok::r_brace) ForgetInvalidMembers(sema);
  }
  previous_ = token.getKind();
}

// Whether the token may be an attribute's name, as in `__attribute__((name))` or `[[clang::name]]`.
bool CrashGuard::NamesAttribute(const Token& token, size_t bracket_depth) {
  if (attribute_depth_ && bracket_depth <= *attribute_depth_) attribute_depth_.reset();
  if (token.is(tok::kw___attribute) && !attribute_depth_) attribute_depth_ = bracket_depth;
  return attribute_depth_ || previous_ == tok::coloncolon;
}

// Limits the nesting of `__builtin_choose_expr`. Clang visits the first choice twice when the
// result is read, so each level of nesting doubles the time.
void CrashGuard::LimitChoices(const Token& token, size_t bracket_depth) {
  while (!choices_.empty() && bracket_depth <= choices_.back().depth) choices_.pop_back();
  if (token.is(tok::kw___builtin_choose_expr)) {
    choices_.push_back({.depth = bracket_depth});
    brake_.Limit(choices_.size(), clang_limits::kMaxChoiceDepth, token.getLocation(),
                 "conditions and first choices of '__builtin_choose_expr' nest deeper");
  }
  if (choices_.empty() || bracket_depth != choices_.back().depth + 1) return;
  Choice& choice = choices_.back();
  if (token.is(tok::question)) ++choice.open_questions;
  if (token.is(tok::colon)) --choice.open_questions;
  if (token.is(tok::comma) && choice.open_questions == 0 &&
      std::exchange(choice.has_condition, true)) {
    choices_.pop_back();
  }
}

}  // namespace refract
