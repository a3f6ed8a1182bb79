// What a module of WESL holds, whatever the conditions. WESL's own syntax is erased from the tokens
// and recorded here, and each path is joined into one identifier. So the tokens of a declaration,
// without the nodes that its conditions remove, are plain WGSL.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "frontend/wgsl/syntax/ast.h"

namespace refract::wgsl {

inline constexpr std::string_view kPathSeparator = "::";

using ConditionalId = Id<struct Conditional>;

// A node with @if, @elif or @else.
struct Conditional {
  uint32_t first_token = 0;
  uint32_t end_token = 0;
  ConditionalId previous;  // For @elif and @else, the branch before.
  ConditionalId block;     // At module scope, the block of declarations that it is in.
  List<Expression> terms;  // The condition in postfix order. @else has none.
};

// The diagnostic rules that WESL adds.
enum class ImportRule : uint8_t {
  kUnsupportedWildcard,
  kCrossPackageWildcard,
  kWildcardShadow,
  kBuiltinShadow,
};
inline constexpr auto kImportRuleNames = std::to_array<std::string_view>(
    {"unsupported_wildcard", "cross_package_wildcard", "wildcard_shadow", "builtin_shadow"});
using ImportFilters = std::array<std::optional<FilterSeverity>, kImportRuleNames.size()>;

// One leaf of an import statement.
struct Import {
  Name path;  // Such as "super::lights::shade". For a wildcard, the path before it.
  Name name;  // The name that it binds. A wildcard has none.
  Span span;
  bool is_public = false;
  ConditionalId conditional;
  ImportFilters filters;
};

// Ordered from the narrowest to the widest.
enum class Visibility : uint8_t { kPrivate, kPackage, kPublic };

enum class ItemKind : uint8_t {
  kDirective,
  kWildcardable,
  kAssert,
  kEntryPoint,
  kResource,
  kOverride,  // It has a default.
  kRequiredOverride,
  kOther,
};

// A directive or a module-scope declaration.
struct Item {
  ItemKind kind = ItemKind::kOther;
  Visibility visibility = Visibility::kPackage;
  Name name;
  Span span;  // The span of the name.
  uint32_t first_token = 0;
  uint32_t end_token = 0;
  ConditionalId conditional;
  List<Conditional> inner_conditionals;
  ImportFilters filters;
};

struct Outline {
  std::vector<Token> tokens;
  std::vector<Import> imports;
  std::vector<Item> items;
  Arena<Conditional> conditionals;                 // In the order of their first tokens.
  std::vector<ConditionalId> module_conditionals;  // Those that are inside no declaration.
  std::vector<Expression> terms;
  std::vector<Name> paths;        // Those that are written outside imports.
  bool marks_visibility = false;  // Some declaration is `public` or `private`.
};

}  // namespace refract::wgsl
