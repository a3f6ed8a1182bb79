// The part of the resolver that handles `import path::*`.
#include <algorithm>

#include "base/work.h"
#include "frontend/wesl/resolver.h"
#include "frontend/wgsl/check/predeclared.h"

namespace refract::wesl {
namespace {

using wgsl::FilterSeverity;
using wgsl::ImportRule;
using wgsl::Visibility;

// Whether a wildcard import of `source` brings the name into `from`.
bool Offers(const Scope& source, const Scope& from, Name name) {
  SpendWork(1);
  if (const wgsl::Import* import = source.FindImported(name)) return import->is_public;
  const wgsl::Item* const item = source.FindDeclared(name);
  if (item == nullptr || item->visibility == Visibility::kPrivate) return false;
  return item->visibility == Visibility::kPublic || source.IsInPackageOf(from) ||
         source.predates_visibility();
}

}  // namespace

void Resolver::OpenWildcards(Scope& scope) {
  std::vector<Wildcard>& wildcards = wildcards_[&scope];
  for (const wgsl::Import* import : scope.imports) {
    if (import->name) continue;
    try {
      if (names_[import->path] == kConstantsModule) {
        diagnostics_.Error(import->span, "each constant must be imported by its name");
        continue;
      }
      const Wildcard wildcard = {import,
                                 &FindModule(RequestOf(scope, *import), names_[import->path])};
      CheckWildcard(scope, wildcard);
      if (wildcard.source != &scope) wildcards.push_back(wildcard);
    } catch (const LinkError&) {
      continue;  // The other wildcards may have errors of their own.
    }
  }
  if (wildcards.empty() && !scope.is_wildcardable) return;
  for (const wgsl::Import* import : scope.imports) {
    if (import->name) ReportShadows(scope, import->name, import->span, import->filters);
  }
  for (const wgsl::Item* item : scope.items) {
    if (item->name) ReportShadows(scope, item->name, item->span, item->filters);
  }
}

bool Resolver::HasWildcardFor(const Scope& from, Name name) {
  return std::ranges::any_of(wildcards_[&from], [&](const Wildcard& wildcard) {
    return Offers(*wildcard.source, from, name);
  });
}

Symbol Resolver::FindByWildcard(Scope& from, Name name, Span use) {
  Symbol found;
  for (const auto& [import, source] : wildcards_[&from]) {
    if (!Offers(*source, from, name)) continue;
    const Symbol symbol =
        Find({&from, Concat(names_[import->path], wgsl::kPathSeparator, names_[name]), use});
    if (found && found.item != symbol.item) {
      diagnostics_.Error(use,
                         Concat("'", names_[name], "' is ambiguous, because two wildcard imports ",
                                "bring it in; import one of them by name"));
      diagnostics_.Note(found.item->span, "it may mean this");
      diagnostics_.Note(symbol.item->span, "or this");
      throw LinkError();
    }
    found = symbol;
  }
  return found;
}

void Resolver::CheckWildcard(const Scope& from, Wildcard wildcard) {
  const wgsl::Import& import = *wildcard.import;
  if (wildcard.source->IsInPackageOf(from)) return;
  if (!wildcard.source->is_wildcardable) {
    Report(ImportRule::kUnsupportedWildcard, from, import.filters, import.span,
           Concat("'", names_[import.path], "' is in another package, and is not @!wildcardable"));
  }
  if (!from.IsInPackageOf(Open(library_.root()))) {
    Report(ImportRule::kCrossPackageWildcard, from, import.filters, import.span,
           "a library must name each item that it imports from another package");
  }
}

void Resolver::ReportShadows(const Scope& scope, Name name, Span span,
                             const wgsl::ImportFilters& filters) {
  const wgsl::Item* const item = scope.FindDeclared(name);
  const wgsl::Import* const import = scope.FindImported(name);
  const bool is_exported =
      item ? item->visibility == Visibility::kPublic || scope.predates_visibility()
           : import->is_public;
  if (scope.is_wildcardable && is_exported &&
      wgsl::FindPredeclared(names_[name]).kind != wgsl::Predeclared::Kind::kNone) {
    Report(
        ImportRule::kBuiltinShadow, scope, filters, span,
        Concat("'", names_[name], "' hides WGSL's own from a module that imports all of this one"));
  }
  for (const Wildcard& wildcard : wildcards_[&scope]) {
    if (!Offers(*wildcard.source, scope, name)) continue;
    // Importing by name what the wildcard also brings in hides nothing.
    if (import && names_[import->path] ==
                      Concat(names_[wildcard.import->path], wgsl::kPathSeparator, names_[name])) {
      return;
    }
  }
  for (const Wildcard& wildcard : wildcards_[&scope]) {
    if (!Offers(*wildcard.source, scope, name)) continue;
    if (Report(ImportRule::kWildcardShadow, scope, filters, span,
               Concat("'", names_[name], "' hides a name that a wildcard imports"))) {
      diagnostics_.Note(wildcard.import->span, "the wildcard is here");
    }
    return;
  }
}

// Returns false if a filter turns the rule off.
bool Resolver::Report(ImportRule rule, const Scope& scope, const wgsl::ImportFilters& filters,
                      Span span, std::string_view message) {
  const auto index = static_cast<size_t>(rule);
  const bool is_shadow = rule == ImportRule::kWildcardShadow || rule == ImportRule::kBuiltinShadow;
  const FilterSeverity chosen = filters[index].value_or(
      scope.filters[index].value_or(is_shadow ? FilterSeverity::kWarning : FilterSeverity::kError));
  if (chosen == FilterSeverity::kOff) return false;
  const Severity severity = chosen == FilterSeverity::kError     ? Severity::kError
                            : chosen == FilterSeverity::kWarning ? Severity::kWarning
                                                                 : Severity::kNote;
  const std::string_view name = wgsl::kImportRuleNames[index];
  diagnostics_.Add(severity, DiagnosticCode::kInvalidProgram, span,
                   Concat(message, " [", name, "]"), name);
  return true;
}

}  // namespace refract::wesl
