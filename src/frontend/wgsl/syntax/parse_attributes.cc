// Attributes, directives and diagnostic filters.
#include <algorithm>
#include <array>
#include <tuple>

#include "base/concat.h"
#include "base/sort.h"
#include "base/word_index.h"
#include "frontend/wgsl/suggestion.h"
#include "frontend/wgsl/syntax/parser.h"

namespace refract::wgsl {
namespace {

using enum TokenKind;

template <typename... Places>
constexpr uint32_t SetOf(Places... places) {
  return ((1U << static_cast<uint32_t>(places)) | ...);
}

struct AttributeRule {
  std::string_view name;
  uint32_t places;
  uint8_t most_arguments = 0;  // If it takes any, it needs at least one.
  bool takes_words = false;    // Its arguments are not looked up in scope.
};

constexpr uint32_t kStageIo = SetOf(Place::kMember, Place::kParameter, Place::kResult);

// In the order of AttributeKind.
constexpr auto kAttributeRules = std::to_array<AttributeRule>({
    {"align", SetOf(Place::kMember), 1},
    {"binding", SetOf(Place::kGlobalVar), 1},
    {"blend_src", SetOf(Place::kMember), 1},
    {"builtin", kStageIo, 2, true},
    {"compute", SetOf(Place::kFunction)},
    {"diagnostic", SetOf(Place::kFunction, Place::kCompoundStatement)},
    {"early_depth_test", SetOf(Place::kFunction), 1, true},
    {"fragment", SetOf(Place::kFunction)},
    {"group", SetOf(Place::kGlobalVar), 1},
    {"id", SetOf(Place::kOverrideDeclaration), 1},
    {"interpolate", kStageIo, 2, true},
    {"invariant", kStageIo},
    {"location", kStageIo, 1},
    {"must_use", SetOf(Place::kFunction)},
    {"size", SetOf(Place::kMember), 1},
    {"subgroup_size", SetOf(Place::kFunction), 1},
    {"vertex", SetOf(Place::kFunction)},
    {"workgroup_size", SetOf(Place::kFunction), 3},
});
constexpr auto kAttributeNames = ColumnOf(kAttributeRules, &AttributeRule::name);

// In the order of Place.
constexpr auto kPlaceNames =
    std::to_array<std::string_view>({"a variable", "an override", "a struct member", "a parameter",
                                     "a return type", "a function", "a statement", "this"});

constexpr auto kLanguageExtensions = std::to_array<std::string_view>({
    "buffer_view",
    "fragment_depth",
    "immediate_address_space",
    "linear_indexing",
    "packed_4x8_integer_dot_product",
    "pointer_composite_access",
    "readonly_and_readwrite_storage_textures",
    "sized_binding_array",
    "subgroup_id",
    "subgroup_uniformity",
    "swizzle_assignment",
    "texel_buffers",
    "texture_and_sampler_let",
    "texture_formats_tier1",
    "uniform_buffer_standard_layout",
    "unrestricted_pointer_parameters",
});

// In the order of FilterSeverity.
constexpr auto kSeverityNames =
    std::to_array<std::string_view>({"off", "info", "warning", "error"});
constexpr auto kRuleNames = std::to_array<std::string_view>(
    {"derivative_uniformity", "subgroup_uniformity", "subgroup_matrix_uniformity"});

}  // namespace

std::string_view AttributeName(AttributeKind kind) {
  return kAttributeNames[static_cast<size_t>(kind)];
}

bool Parser::ParseDirective(std::vector<FilterRule>& filters) {
  const auto request = [&](size_t extension) {
    ast_.enabled[extension] = true;
    ast_.requests[extension] = token_[-1].span;
  };
  if (Accept(kDiagnostic)) {
    filters.push_back(ParseFilterRule());
  } else if (Accept(kEnable)) {
    do {
      if (AtWord("chromium_experimental_subgroup_matrix")) {
        ++token_;
        request(static_cast<size_t>(Extension::kSubgroupMatrix));
      } else {
        request(ExpectOneOf("extension", std::span(kExtensionNames).first(kFirstProposal)));
      }
    } while (Accept(kComma) && !At(kSemicolon));
    if (ast_.IsEnabled(Extension::kSubgroupSizeControl) ||
        ast_.IsEnabled(Extension::kSubgroupMatrix)) {
      ast_.enabled[static_cast<size_t>(Extension::kSubgroups)] = true;
    }
  } else if (Accept(kRequires)) {
    do {
      const std::string_view name =
          kLanguageExtensions[ExpectOneOf("language extension", kLanguageExtensions)];
      for (size_t proposal = kFirstProposal; proposal < kExtensionNames.size(); ++proposal) {
        if (kExtensionNames[proposal] == name) request(proposal);
      }
    } while (Accept(kComma) && !At(kSemicolon));
  } else {
    return false;
  }
  Expect(kSemicolon);
  return true;
}

Parser::Attributes Parser::ParseAttributes() {
  Attributes attributes;
  if (outline_ && At(kAt)) SurveyPrefix(nullptr);
  attributes.list.first = static_cast<uint32_t>(ast_.attributes.size());
  while (At(kAt)) {
    const Attribute attribute = ParseAttribute(attributes);
    if (!ast_.Find(attributes.list, attribute.kind)) {
      ast_.attributes.push_back(attribute);
      ++attributes.list.count;
    } else if (attribute.kind != AttributeKind::kDiagnostic) {
      diagnostics_.Error(attribute.span,
                         Concat("@", AttributeName(attribute.kind), " is repeated"));
    }
  }
  return attributes;
}

Attribute Parser::ParseAttribute(Attributes& attributes) {
  const Token* const first = token_++;
  if (At(kIf) || At(kElse) || (At(kIdentifier) && AtWord("elif"))) {
    Fail(Join(first->span, token_->span), Concat("WGSL has no @", names_[token_->name],
                                                 "; for conditions, compile the source as WESL"));
  }
  const size_t index = ExpectOneOf("attribute", kAttributeNames);
  const AttributeRule& rule = kAttributeRules[index];
  Attribute attribute = {.kind = static_cast<AttributeKind>(index)};
  if (attribute.kind == AttributeKind::kDiagnostic) {
    attributes.filters.push_back(ParseFilterRule());
  } else if (rule.most_arguments != 0) {
    Expect(kLeftParen);
    attribute.arguments = ParseList(
        kRightParen, rule.takes_words ? &Parser::ParseBareName : &Parser::ParseExpression);
    if (attribute.arguments.count == 0 || attribute.arguments.count > rule.most_arguments) {
      Fail(SpanFrom(first), rule.most_arguments == 1 ? Concat("@", rule.name, " takes one argument")
                                                     : Concat("@", rule.name, " takes 1 to ",
                                                              +rule.most_arguments, " arguments"));
    }
  } else if (At(kLeftParen)) {
    Fail(token_->span, Concat("@", rule.name, " takes no arguments"));
  }
  attribute.span = SpanFrom(first);
  return attribute;
}

List<Attribute> Parser::Attach(const Attributes& attributes, Place place) {
  for (const Attribute& attribute : ast_[attributes.list]) {
    const AttributeRule& rule = kAttributeRules[static_cast<size_t>(attribute.kind)];
    if ((rule.places & SetOf(place)) == 0) {
      diagnostics_.Error(attribute.span, Concat("@", rule.name, " cannot be applied to ",
                                                kPlaceNames[static_cast<size_t>(place)]));
    }
  }
  return attributes.list;
}

Parser::FilterRule Parser::ParseFilterRule() {
  Expect(kLeftParen);
  FilterRule rule = {.severity =
                         static_cast<FilterSeverity>(ExpectOneOf("severity", kSeverityNames))};
  Expect(kComma);
  const Token* const first = token_;
  rule.name = ExpectName("the name of a diagnostic rule").name;
  if (Accept(kPeriod)) rule.suffix = ExpectName("the name of a diagnostic rule").name;
  rule.span = SpanFrom(first);
  Accept(kComma);
  Expect(kRightParen);
  return rule;
}

void Parser::ApplyFilters(std::span<const FilterRule> rules, uint32_t begin, bool may_repeat) {
  const auto key = [](const FilterRule& rule) {
    return std::tuple(rule.name.index(), rule.suffix.index());
  };
  std::vector<FilterRule> sorted(rules.begin(), rules.end());
  Sort(sorted, [&](const FilterRule& a, const FilterRule& b) {
    return std::tuple(key(a), a.span.begin) < std::tuple(key(b), b.span.begin);
  });

  Filters filters = ast_.filters.back();
  filters.begin = begin;
  const FilterRule* previous = nullptr;
  for (const FilterRule& rule : sorted) {
    if (previous && key(*previous) == key(rule) &&
        (!may_repeat || previous->severity != rule.severity)) {
      diagnostics_.Error(rule.span,
                         Concat("'", TextOf(*file_, rule.span), "' already has a filter here"));
      diagnostics_.Note(previous->span, "the other filter is here");
    }
    previous = &rule;
    const std::string_view name = names_[rule.name];
    if (rule.suffix ? name == "chromium" && names_[rule.suffix] == kRuleNames[2]
                    : name == kRuleNames[2]) {
      filters.subgroup_matrix_uniformity = rule.severity;
    } else if (rule.suffix) {
      continue;  // A name with a dot is another compiler's rule.
    } else if (name == kRuleNames[0]) {
      filters.derivative_uniformity = rule.severity;
    } else if (name == kRuleNames[1]) {
      filters.subgroup_uniformity = rule.severity;
    } else if (!module_scope_ || std::ranges::count(kImportRuleNames, name) == 0) {
      diagnostics_.Add(Severity::kWarning, DiagnosticCode::kUnresolvedName, rule.span,
                       UnknownWord("diagnostic rule", name, kRuleNames));
    }
  }
  ast_.filters.push_back(filters);
}

}  // namespace refract::wgsl
