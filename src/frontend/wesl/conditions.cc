#include "frontend/wesl/conditions.h"

#include <span>

#include "base/small_vector.h"
#include "base/work.h"
#include "frontend/wgsl/syntax/lexer.h"

namespace refract::wesl {
namespace {

using wgsl::TokenKind;

bool IsZero(std::string_view number) {
  const bool is_hex = number.starts_with("0x") || number.starts_with("0X");
  if (is_hex) number.remove_prefix(2);
  const std::string_view digits =
      number.substr(0, number.find_first_of(is_hex ? "pPiu" : "eEfhiu"));
  return digits.find_first_not_of("0.") == std::string_view::npos;
}

// Returns nothing unless the value is a literal, since anything else could only be guessed at.
std::optional<bool> TruthOf(const std::string& value) {
  SourceSet sources;
  Diagnostics diagnostics(sources);
  Names names;
  const SourceFile& file = sources.Add("", value);
  const std::vector<wgsl::Token> tokens = Tokenize(file, wgsl::Syntax::kWesl, names, diagnostics);
  const bool is_negated = tokens.front().kind == TokenKind::kMinus;
  if (diagnostics.has_errors() || tokens.size() != (is_negated ? 3 : 2)) return std::nullopt;
  const wgsl::Token& literal = tokens[is_negated ? 1 : 0];
  if (literal.kind == TokenKind::kInteger || literal.kind == TokenKind::kFloat) {
    return !IsZero(wgsl::TextOf(file, literal.span));
  }
  if (is_negated || (literal.kind != TokenKind::kTrue && literal.kind != TokenKind::kFalse)) {
    return std::nullopt;
  }
  return literal.kind == TokenKind::kTrue;
}

}  // namespace

Definitions::Definitions(const WeslOptions& options, const Names& names, Diagnostics& diagnostics)
    : options_(options), names_(names), diagnostics_(diagnostics) {
  for (const WeslDefinition& definition : options.definitions)
    by_name_[definition.name] = &definition;
}

const WeslDefinition* Definitions::Find(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : found->second;
}

bool Definitions::IsTrue(Name condition, Span use) {
  std::optional<bool>& truth = truths_[condition];
  if (!truth) truth = Evaluate(names_[condition], use);
  return *truth;
}

bool Definitions::Evaluate(std::string_view condition, Span use) {
  const WeslDefinition* const definition = Find(condition);
  if (definition == nullptr) {
    if (options_.require_conditions) {
      diagnostics_.Add(Severity::kError, DiagnosticCode::kUnresolvedName, use,
                       Concat("the condition '", condition, "' has no definition"), condition);
    }
    return false;
  }
  std::optional<bool> truth;
  try {
    truth = TruthOf(definition->value);
  } catch (const Refusal&) {
    truth.reset();  // The value is not text, and the lexer's span is in no source of ours.
  }
  if (!truth) {
    diagnostics_.Error(DiagnosticCode::kTypeMismatch, use, "the condition '", condition,
                       "' must be true, false or a number, but is defined as '", definition->value,
                       "'");
  }
  return truth.value_or(false);
}

Branches::Branches(const wgsl::Outline& outline, Definitions& definitions)
    : outline_(outline), definitions_(definitions) {
  for (const wgsl::ConditionalId id : outline.module_conditionals) {
    const bool is_kept = Keeps(outline.conditionals[id].block) && Decide(id);
    is_kept_[id] = is_kept;
  }
}

bool Branches::Decide(wgsl::ConditionalId id) {
  const wgsl::Conditional& conditional = outline_.conditionals[id];
  const bool was_settled = is_settled_.Get(conditional.previous);
  const bool holds = conditional.terms.count == 0 || Evaluate(conditional.terms);
  is_settled_[id] = was_settled || holds;
  return holds && !was_settled;
}

void Branches::AppendKeptTokens(const wgsl::Item& item, std::vector<wgsl::Token>& tokens) {
  uint32_t next = item.first_token;
  const auto copy_until = [&](uint32_t end) {
    for (; next < end; ++next) {
      if (outline_.tokens[next].kind != TokenKind::kErased) tokens.push_back(outline_.tokens[next]);
    }
  };
  for (uint32_t index = 0; index < item.inner_conditionals.count; ++index) {
    const wgsl::ConditionalId id(item.inner_conditionals.first + index);
    const wgsl::Conditional& conditional = outline_.conditionals[id];
    if (conditional.first_token < next) continue;  // It is inside a node that is removed.
    copy_until(conditional.first_token);
    if (!Decide(id)) next = conditional.end_token;
  }
  copy_until(item.end_token);
}

bool Branches::Evaluate(wgsl::List<wgsl::Expression> terms) {
  SpendWork(terms.count);
  SmallVector<bool> stack;
  for (const wgsl::Expression& term : std::span(outline_.terms).subspan(terms.first, terms.count)) {
    if (term.kind == wgsl::ExpressionKind::kLiteral) {
      stack.push_back(term.token == TokenKind::kTrue);
    } else if (term.kind == wgsl::ExpressionKind::kName) {
      stack.push_back(definitions_.IsTrue(term.name, term.span));
    } else if (term.kind == wgsl::ExpressionKind::kUnary) {
      stack.back() = !stack.back();
    } else {
      const bool right = stack.back();
      stack.pop_back();
      stack.back() =
          term.token == TokenKind::kAndAnd ? stack.back() && right : stack.back() || right;
    }
  }
  return stack.back();
}

}  // namespace refract::wesl
