// A module as one variant sees it.
#pragma once

#include <map>
#include <vector>

#include "frontend/wesl/conditions.h"
#include "frontend/wesl/library.h"

namespace refract::wesl {

// Thrown after an error is reported, to abandon the name that was being resolved.
struct LinkError {};

// The imports and items that the conditions keep.
struct Scope {
  // The module must have an outline. Reports each name that it binds twice.
  Scope(const Module& source, Definitions& definitions, const Names& names,
        Diagnostics& diagnostics);

  // These return null if there is none.
  const wgsl::Item* FindDeclared(Name name) const;
  const wgsl::Import* FindImported(Name name) const;
  // Returns where a condition removed a declaration or an import of this name, if one did.
  Span FindRemoved(Name name) const;

  // Code from before WESL had visibility marks none, and lets other packages use all of it.
  bool predates_visibility() const { return !module.outline->marks_visibility; }
  bool IsInPackageOf(const Scope& other) const {
    return module.path && other.module.path && module.path->package == other.module.path->package;
  }

  const Module& module;
  Branches branches;
  std::vector<const wgsl::Item*> items;
  std::vector<const wgsl::Import*> imports;
  bool is_wildcardable = false;
  wgsl::ImportFilters filters;  // Those of its directives.

 private:
  std::map<Name, const wgsl::Item*> declared_;
  std::map<Name, const wgsl::Import*> imported_;
};

// A declaration, and the module that it is in.
struct Symbol {
  Scope* scope = nullptr;
  const wgsl::Item* item = nullptr;

  explicit operator bool() const { return item != nullptr; }
};

}  // namespace refract::wesl
