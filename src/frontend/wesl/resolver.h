// Finds the declaration that a name or a path means, by WESL's rules of imports and visibility.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/wesl/scope.h"

namespace refract::wesl {

// Each function throws a LinkError if it cannot give an answer.
class Resolver {
 public:
  Resolver(Library& library, const WeslOptions& options, Diagnostics& diagnostics);

  Scope& Open(const Module& module);

  // Returns no symbol for a name that the module neither declares nor imports, such as a builtin's.
  Symbol Resolve(Scope& from, Name name, Span use);
  // Whether the name means something in the module other than a builtin function. It throws
  // nothing.
  bool Binds(Scope& from, Name name);
  // Returns the declaration that an import of one item names.
  Symbol Follow(Scope& from, const wgsl::Import& import);

  // Reports what is wrong or risky about a module's wildcard imports, and about what it offers to
  // those of others. Call it before resolving names in the module. It throws nothing.
  void OpenWildcards(Scope& scope);

  // Says, once for each module, that `problem` is allowed only because the module predates
  // visibility. A package with no wesl.toml has declared no edition, so it gets no warning.
  void Tolerate(const Scope& scope, Span span, std::string_view problem);

 private:
  // The place where a path is written.
  struct Request {
    Scope* from = nullptr;
    std::string path;
    Span span;
    bool is_public = false;  // It is in a public import.
  };
  struct Wildcard {
    const wgsl::Import* import;
    Scope* source;
  };

  // resolver.cc.
  Request RequestOf(Scope& from, const wgsl::Import& import) const;
  Symbol Find(Request request);
  Scope& FindModule(const Request& request, std::string_view path);
  Symbol FindConstant(const Request& request);
  void RequireVisible(const Request& request, Symbol symbol);
  [[noreturn]] void FailToFind(const Request& request, const Scope& scope, Name name);

  // wildcards.cc.
  bool HasWildcardFor(const Scope& from, Name name);
  Symbol FindByWildcard(Scope& from, Name name, Span use);
  void CheckWildcard(const Scope& from, Wildcard wildcard);
  void ReportShadows(const Scope& scope, Name name, Span span, const wgsl::ImportFilters& filters);
  bool Report(wgsl::ImportRule rule, const Scope& scope, const wgsl::ImportFilters& filters,
              Span span, std::string_view message);

  Library& library_;
  Names& names_;
  Diagnostics& diagnostics_;
  Definitions definitions_;
  std::map<const Module*, std::optional<Scope>> scopes_;  // Empty if the syntax is wrong.
  std::map<std::string, const Module*> constants_;
  std::map<const Scope*, std::vector<Wildcard>> wildcards_;
  std::set<const Scope*> tolerated_;
};

}  // namespace refract::wesl
