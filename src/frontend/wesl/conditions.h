// Evaluates @if, @elif and @else.
#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"
#include "base/names.h"
#include "frontend/wgsl/syntax/outline.h"
#include "refract/options.h"

namespace refract::wesl {

// The host's definitions for one variant.
class Definitions {
 public:
  Definitions(const WeslOptions& options, const Names& names, Diagnostics& diagnostics);

  // Returns null if the name has no definition.
  const WeslDefinition* Find(std::string_view name) const;
  bool IsTrue(Name condition, Span use);

 private:
  bool Evaluate(std::string_view condition, Span use);

  const WeslOptions& options_;
  const Names& names_;
  Diagnostics& diagnostics_;
  std::map<std::string_view, const WeslDefinition*> by_name_;
  IdMap<Name, std::optional<bool>> truths_;
};

// Decides which nodes of one module a variant keeps.
class Branches {
 public:
  Branches(const wgsl::Outline& outline, Definitions& definitions);

  // For the conditional of an import or an item. One that has none is kept.
  bool Keeps(wgsl::ConditionalId id) const { return !id || is_kept_.Get(id); }
  // Appends the item's tokens, without WESL's syntax and the nodes that are removed.
  void AppendKeptTokens(const wgsl::Item& item, std::vector<wgsl::Token>& tokens);

 private:
  // The branches of a chain must be decided in their order.
  bool Decide(wgsl::ConditionalId id);
  bool Evaluate(wgsl::List<wgsl::Expression> terms);

  const wgsl::Outline& outline_;
  Definitions& definitions_;
  IdMap<wgsl::ConditionalId, bool> is_kept_;
  IdMap<wgsl::ConditionalId, bool> is_settled_;  // This branch or an earlier one was kept.
};

}  // namespace refract::wesl
