#include "frontend/wesl/scope.h"

#include "base/work.h"

namespace refract::wesl {

Scope::Scope(const Module& source, Definitions& definitions, const Names& names,
             Diagnostics& diagnostics)
    : module(source), branches(*source.outline, definitions) {
  const auto report_clash = [&](Name name, Span span, std::string_view verb, Span earlier) {
    diagnostics.Error(DiagnosticCode::kDuplicateName, span, "'", names[name], "' is already ",
                      verb);
    diagnostics.Note(earlier, Concat("it was first ", verb, " here"));
  };
  SpendWork(module.outline->imports.size() + module.outline->items.size());

  for (const wgsl::Import& import : module.outline->imports) {
    if (!branches.Keeps(import.conditional)) continue;
    imports.push_back(&import);
    if (!import.name) continue;
    const wgsl::Import*& bound = imported_.emplace(import.name, &import).first->second;
    if (bound->path != import.path) {
      report_clash(import.name, import.span, "imported", bound->span);
    } else if (import.is_public) {
      bound = &import;
    }
  }
  for (const wgsl::Item& item : module.outline->items) {
    if (!branches.Keeps(item.conditional)) continue;
    items.push_back(&item);
    is_wildcardable |= item.kind == wgsl::ItemKind::kWildcardable;
    for (size_t rule = 0; rule < filters.size(); ++rule) {
      if (item.kind == wgsl::ItemKind::kDirective && item.filters[rule])
        filters[rule] = item.filters[rule];
    }
    if (!item.name) continue;
    if (const auto [first, is_new] = declared_.emplace(item.name, &item); !is_new) {
      report_clash(item.name, item.span, "declared", first->second->span);
    } else if (const wgsl::Import* import = FindImported(item.name)) {
      report_clash(item.name, item.span, "imported", import->span);
    }
  }
}

const wgsl::Item* Scope::FindDeclared(Name name) const {
  const auto found = declared_.find(name);
  return found == declared_.end() ? nullptr : found->second;
}

const wgsl::Import* Scope::FindImported(Name name) const {
  const auto found = imported_.find(name);
  return found == imported_.end() ? nullptr : found->second;
}

Span Scope::FindRemoved(Name name) const {
  if (FindDeclared(name) || FindImported(name)) return {};
  for (const wgsl::Import& import : module.outline->imports) {
    if (import.name == name) return import.span;
  }
  for (const wgsl::Item& item : module.outline->items) {
    if (item.name == name) return item.span;
  }
  return {};
}

}  // namespace refract::wesl
