// Makes the outline of a module of WESL. Only the grammar is checked here. What an attribute or an
// extension means is checked if it is linked, so a condition can remove one that we do not know.
#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "base/work.h"
#include "frontend/wgsl/scoped_value.h"
#include "frontend/wgsl/syntax/parser.h"

namespace refract::wgsl {
namespace {

using enum TokenKind;

constexpr auto kModuleAttributes = std::to_array<std::string_view>({"wildcardable"});

bool MayBeInCondition(const Expression& term, const Names& names) {
  switch (term.kind) {
    case ExpressionKind::kLiteral:
      return term.token == kTrue || term.token == kFalse;
    case ExpressionKind::kName:
      return term.arguments.count == 0 &&
             names[term.name].find(kPathSeparator) == std::string_view::npos;
    case ExpressionKind::kUnary:
      return term.token == kBang;
    case ExpressionKind::kBinary:
      return IsShortCircuit(term.token);
    default:
      return false;
  }
}

}  // namespace

Outline Parser::Survey() {
  Outline outline;
  const ScopedValue surveying(outline_, &outline);
  Section section = Section::kImports;
  SurveyItems({}, section);
  outline.tokens = std::move(tokens_);
  return outline;
}

void Parser::EraseFrom(uint32_t first_token) {
  for (uint32_t at = first_token; at < Position(); ++at) tokens_[at].kind = kErased;
}

// Parses the items of the module, or of a block. The specification has no blocks of declarations,
// but the linker wesl-rs does, and Bevy's shaders rely on them.
void Parser::SurveyItems(ConditionalId block, Section& section) {
  const ScopedValue depth(statement_depth_, statement_depth_ + (block ? 1 : 0));
  CheckStatementDepth();
  for (ConditionalId previous; !At(kEnd) && !(block && At(kRightBrace));) {
    CountWork(steps_++);
    if (Accept(kSemicolon)) continue;
    const Token* const first = token_;
    try {
      Prefix prefix = SurveyPrefix(&previous);
      if (prefix.conditional) {
        outline_->conditionals[prefix.conditional].block = block;
        outline_->module_conditionals.push_back(prefix.conditional);
      }
      if (prefix.conditional && !prefix.has_attributes && Accept(kLeftBrace)) {
        SurveyItems(prefix.conditional, section);
        Expect(kRightBrace);
      } else {
        if (!prefix.conditional) prefix.conditional = block;
        SurveyItem(prefix, section);
      }
    } catch (const SyntaxError&) {
      // Skipping could pass the block's closing brace, so we skip from outside the block.
      if (block) throw;
      SkipDeclaration(first);
    }
  }
}

void Parser::SurveyItem(const Prefix& prefix, Section& section) {
  const auto forbid_attributes = [&] {
    if (prefix.has_attributes)
      Fail(token_->span, "only a condition or a filter of WESL's can precede this");
  };
  Item item = {.kind = prefix.kind,
               .first_token = prefix.first_token,
               .conditional = prefix.conditional,
               .inner_conditionals = {.first = outline_->conditionals.size()},
               .filters = prefix.filters};
  const Span keyword = token_->span;
  if (AtWord("public") || AtWord("private")) {
    item.visibility = AtWord("public") ? Visibility::kPublic : Visibility::kPrivate;
    token_++->kind = kErased;
  }
  const bool is_marked = item.visibility != Visibility::kPackage;
  const bool is_directive = At(kEnable) || At(kRequires) || At(kDiagnostic) || At(kAt);
  if (AtWord("import")) {
    if (item.visibility == Visibility::kPrivate)
      Fail(keyword, "an import is private unless it is 'public'");
    forbid_attributes();
    EnterSection(Section::kImports, section);
    return SurveyImport(prefix, is_marked);
  }
  if (is_marked && (is_directive || At(kConstAssert))) {
    Fail(keyword, "only a declaration with a name has a visibility");
  }
  EnterSection(is_directive ? Section::kDirectives : Section::kDeclarations, section);
  if (is_directive) {
    forbid_attributes();
    SurveyDirective(item);
  } else {
    SurveyDeclaration(item);
  }
  item.end_token = Position();
  item.inner_conditionals.count = outline_->conditionals.size() - item.inner_conditionals.first;
  outline_->marks_visibility |= is_marked;
  outline_->items.push_back(item);
}

void Parser::EnterSection(Section wanted, Section& section) {
  if (wanted < section) {
    diagnostics_.Error(DiagnosticCode::kSyntax, token_->span,
                       wanted == Section::kImports
                           ? "an import must come before all directives and declarations"
                           : "a directive must come before all declarations");
  }
  section = std::max(section, wanted);
}

void Parser::SurveyDirective(Item& item) {
  item.kind = ItemKind::kDirective;
  if (Accept(kAt)) {
    Expect(kBang);
    ExpectOneOf("module attribute", kModuleAttributes);
    item.kind = ItemKind::kWildcardable;
  } else if (Accept(kDiagnostic)) {
    SurveyFilter(item.filters);
  } else {
    ++token_;
    do {
      ExpectName("the name of an extension");
    } while (Accept(kComma) && !At(kSemicolon));
  }
  Expect(kSemicolon);
}

void Parser::SurveyDeclaration(Item& item) {
  const Declaration declaration = ParseDeclaration();
  item.name = declaration.name;
  item.span = declaration.span;
  if (declaration.kind == DeclarationKind::kAssert) item.kind = ItemKind::kAssert;
  if (declaration.variable && ast_[declaration.variable].kind == VariableKind::kOverride) {
    const bool has_default = static_cast<bool>(ast_[declaration.variable].initializer);
    item.kind = has_default ? ItemKind::kOverride : ItemKind::kRequiredOverride;
  }
}

Parser::Prefix Parser::SurveyPrefix(ConditionalId* previous) {
  Prefix prefix = {.first_token = Position()};
  while (At(kAt) && token_[1].kind != kBang) {
    const uint32_t start = Position();
    const Span span = Join(token_->span, token_[1].span);
    ++token_;
    if (At(kIf) || At(kElse) || AtWord("elif")) {
      if (previous == nullptr) {
        Fail(span,
             "a condition cannot apply to a return type, or to the body of a function or a "
             "statement");
      }
      if (prefix.conditional) Fail(span, "this already has a condition; join the two with '&&'");
      if (!At(kIf) && (!*previous || outline_->conditionals[*previous].terms.count == 0)) {
        Fail(span, Concat("@", names_[token_->name], " must follow something with @if or @elif"));
      }
      prefix.conditional = SurveyCondition(prefix, At(kIf) ? ConditionalId() : *previous);
      EraseFrom(start);
    } else if (Accept(kDiagnostic)) {
      const bool is_for_imports = SurveyFilter(prefix.filters);
      if (is_for_imports) EraseFrom(start);
      prefix.has_attributes |= !is_for_imports;
    } else {
      prefix.has_attributes = true;
      if (AtWord("vertex") || AtWord("fragment") || AtWord("compute"))
        prefix.kind = ItemKind::kEntryPoint;
      if (AtWord("binding")) prefix.kind = ItemKind::kResource;
      ExpectName("the name of the attribute");
      if (Accept(kLeftParen)) ParseList(kRightParen);
    }
  }
  if (previous != nullptr) *previous = prefix.conditional;
  return prefix;
}

ConditionalId Parser::SurveyCondition(const Prefix& prefix, ConditionalId previous) {
  Conditional conditional = {.first_token = prefix.first_token, .previous = previous};
  if (token_++->kind != kElse) {
    // The parser adds each expression after its operands, which is postfix order.
    const uint32_t first = ast_.expressions.size();
    Expect(kLeftParen);
    ParseExpression();
    Accept(kComma);
    Expect(kRightParen);
    conditional.terms = {static_cast<uint32_t>(outline_->terms.size()),
                         ast_.expressions.size() - first};
    for (uint32_t index = first; index < ast_.expressions.size(); ++index) {
      const Expression& term = ast_[ExpressionId(index)];
      if (!MayBeInCondition(term, names_)) {
        Fail(term.span, "a condition can hold only names, 'true', 'false', '!', '&&' and '||'");
      }
      outline_->terms.push_back(term);
    }
  }
  return outline_->conditionals.Add(conditional);
}

// Returns whether the rule is one of WESL's.
bool Parser::SurveyFilter(ImportFilters& filters) {
  const FilterRule rule = ParseFilterRule();
  const auto found = std::ranges::find(kImportRuleNames, names_[rule.name]);
  if (rule.suffix || found == kImportRuleNames.end()) return false;
  filters[found - kImportRuleNames.begin()] = rule.severity;
  return true;
}

}  // namespace refract::wgsl
