#include "base/concat.h"
#include "frontend/wgsl/suggestion.h"
#include "frontend/wgsl/syntax/parser.h"

namespace refract::wgsl {

using enum TokenKind;

Declaration Parser::ParseDeclaration() {
  const Attributes attributes = ParseAttributes();
  if (At(kFn)) {
    Declaration function = Filtered(attributes, [&] { return ParseFunction(); });
    function.attributes = Attach(attributes, Place::kFunction);
    return function;
  }
  const Place place = At(kVar)        ? Place::kGlobalVar
                      : At(kOverride) ? Place::kOverrideDeclaration
                                      : Place::kElsewhere;
  Attach(attributes, place);

  Declaration declaration;
  switch (token_->kind) {
    case kStruct:
      return ParseStruct();
    case kVar:
    case kOverride:
    case kConst:
      declaration.variable = ParseVariable(attributes.list, /*is_global=*/true);
      declaration.name = ast_[declaration.variable].name;
      declaration.span = ast_[declaration.variable].span;
      break;
    case kAlias:
      declaration = StartDeclaration(DeclarationKind::kAlias, "a name for the alias");
      Expect(kAssign);
      declaration.expression = ParseName("a type");
      break;
    case kConstAssert:
      declaration = {.kind = DeclarationKind::kAssert, .span = token_++->span};
      declaration.expression = ParseExpression();
      break;
    case kLet:
      Fail(token_->span, "'let' is for use in functions; use 'const' at module scope");
    case kEnable:
    case kRequires:
    case kDiagnostic:
      Fail(token_->span, "a directive must come before all declarations");
    default:
      if (At(kIdentifier) && token_[1].kind == kIdentifier && token_[2].kind != kLeftParen &&
          !WgslNameFor(names_[token_->name]).empty()) {
        FailTypeFirst("var<private> ", token_++->span);
      }
      FailExpected("a declaration");
  }
  Expect(kSemicolon);
  return declaration;
}

// Consumes the keyword and the name.
Declaration Parser::StartDeclaration(DeclarationKind kind, std::string_view what) {
  ++token_;
  const Token& name = ExpectName(what);
  return {.kind = kind, .name = name.name, .span = name.span};
}

Declaration Parser::ParseStruct() {
  Declaration declaration = StartDeclaration(DeclarationKind::kStruct, "a name for the struct");
  Expect(kLeftBrace);
  declaration.members = ParseMembers(VariableKind::kMember, kRightBrace);
  if (declaration.members.count == 0) {
    diagnostics_.Error(DiagnosticCode::kSyntax, declaration.span,
                       "a struct must have at least one member");
  }
  const Scopes::Scope scope(scopes_);
  for (const VariableId member : ast_[declaration.members]) DeclareLocal(member);
  return declaration;
}

Declaration Parser::ParseFunction() {
  Declaration declaration = StartDeclaration(DeclarationKind::kFunction, "a name for the function");
  Expect(kLeftParen);
  declaration.members = ParseMembers(VariableKind::kParameter, kRightParen);
  if (Accept(kArrow)) {
    declaration.result_attributes = Attach(ParseAttributes(), Place::kResult);
    declaration.expression = ParseName("a type");
  }
  // The parameters are visible only in the body, and share its scope.
  const Scopes::Scope scope(scopes_);
  for (const VariableId parameter : ast_[declaration.members]) DeclareLocal(parameter);
  declaration.body = ParseBlockInScope(BlockKind::kPlain, nullptr);
  return declaration;
}

List<VariableId> Parser::ParseMembers(VariableKind kind, TokenKind closer) {
  const bool is_member = kind == VariableKind::kMember;
  List<VariableId> list = {.first = static_cast<uint32_t>(ast_.variable_lists.size())};
  const auto parse_member = [&] {
    Variable member = {.kind = kind};
    member.attributes = Attach(ParseAttributes(), is_member ? Place::kMember : Place::kParameter);
    const Token& name = ExpectName(is_member ? "a member's name" : "a parameter's name");
    member.name = name.name;
    member.span = name.span;
    if (At(kIdentifier)) FailTypeFirst("", name.span);
    Expect(kColon);
    member.type = ParseName("a type");
    ast_.variable_lists.push_back(ast_.variables.Add(member));
    ++list.count;
    if (!Accept(kComma) && !At(closer)) FailExpected(Concat("',' or '", Spelling(closer), "'"));
  };
  for (ConditionalId previous; !At(closer);) Removable(previous, parse_member);
  ++token_;
  return list;
}

VariableId Parser::ParseVariable(List<Attribute> attributes, bool is_global) {
  Variable variable = {.is_global = is_global, .attributes = attributes};
  const TokenKind keyword = token_++->kind;
  switch (keyword) {
    case kConst:
      variable.kind = VariableKind::kConst;
      break;
    case kOverride:
      variable.kind = VariableKind::kOverride;
      break;
    case kLet:
      variable.kind = VariableKind::kLet;
      break;
    default:
      variable.qualifiers = ParseTemplateList();
  }
  const Token& name = ExpectName("a name");
  variable.name = name.name;
  variable.span = name.span;
  if (At(kIdentifier) && !WgslNameFor(names_[name.name]).empty()) {
    FailTypeFirst(Concat(Spelling(keyword), ' '), name.span);
  }
  if (Accept(kColon)) variable.type = ParseName("a type");
  if (Accept(kAssign)) {
    variable.initializer = ParseExpression();
  } else if (keyword == kConst || keyword == kLet) {
    FailExpected(Concat("'=' and a value for '", names_[name.name], "'"));
  } else if (!variable.type) {
    FailExpected(Concat("a type or a value for '", names_[name.name], "'"));
  }
  return ast_.variables.Add(variable);
}

void Parser::FailTypeFirst(std::string_view keyword, Span type) {
  const std::string_view written = TextOf(*file_, type);
  const std::string_view own = WgslNameFor(written);
  Fail(token_->span, Concat("a declaration is written '", keyword, names_[token_->name], ": ",
                            own.empty() ? written : own, "'"));
}

void Parser::DeclareLocal(VariableId id) {
  if (outline_) return;  // Which names exist depends on the conditions.
  const Variable& variable = ast_[id];
  if (const VariableId earlier = scopes_.Declare(variable.name, id)) {
    diagnostics_.Error(DiagnosticCode::kDuplicateName, variable.span, "'", names_[variable.name],
                       "' is already declared");
    diagnostics_.Note(ast_[earlier].span, "it was first declared here");
  }
}

}  // namespace refract::wgsl
