#include "frontend/wesl/resolver.h"

#include <utility>

#include "base/work.h"
#include "frontend/wgsl/check/predeclared.h"
#include "frontend/wgsl/suggestion.h"

namespace refract::wesl {

using wgsl::Visibility;

Resolver::Resolver(Library& library, const WeslOptions& options, Diagnostics& diagnostics)
    : library_(library),
      names_(library.names()),
      diagnostics_(diagnostics),
      definitions_(options, names_, diagnostics) {}

Scope& Resolver::Open(const Module& module) {
  const auto [entry, is_new] = scopes_.try_emplace(&module);
  if (is_new && module.outline) entry->second.emplace(module, definitions_, names_, diagnostics_);
  if (is_new && !module.outline) library_.ReportSyntaxErrors(module, diagnostics_);
  if (!entry->second) throw LinkError();
  return *entry->second;
}

Symbol Resolver::Resolve(Scope& from, Name name, Span use) {
  const std::string_view text = names_[name];
  if (const std::string_view first = FirstNameOf(text); first != text) {
    const wgsl::Import* const bound = from.FindImported(names_.Intern(first));
    return Find(
        {&from, Concat(bound ? names_[bound->path] : first, text.substr(first.size())), use});
  }
  if (const wgsl::Item* item = from.FindDeclared(name)) return {&from, item};
  if (const wgsl::Import* import = from.FindImported(name)) return Follow(from, *import);
  if (const Symbol symbol = FindByWildcard(from, name, use)) return symbol;

  // The checker reports other unknown names.
  if (wgsl::FindPredeclared(text).kind != wgsl::Predeclared::Kind::kNone) return {};
  const Span removed = from.FindRemoved(name);
  if (!removed) return {};
  diagnostics_.Error(DiagnosticCode::kUnresolvedName, use, "unknown name '", text, "'");
  diagnostics_.Note(removed, "a condition removes it here");
  throw LinkError();
}

bool Resolver::Binds(Scope& from, Name name) {
  using Kind = wgsl::Predeclared::Kind;
  const Kind kind = wgsl::FindPredeclared(names_[name]).kind;
  return from.FindDeclared(name) || from.FindImported(name) || HasWildcardFor(from, name) ||
         (kind != Kind::kNone && kind != Kind::kFunction);
}

Symbol Resolver::Follow(Scope& from, const wgsl::Import& import) {
  return Find(RequestOf(from, import));
}

Resolver::Request Resolver::RequestOf(Scope& from, const wgsl::Import& import) const {
  return {&from, std::string(names_[import.path]), import.span, import.is_public};
}

// Each turn of the loop follows one public import.
Symbol Resolver::Find(Request request) {
  for (std::set<const wgsl::Import*> followed;;) {
    SpendWork(1);
    const std::string_view module = ModuleOf(request.path);
    if (module == kConstantsModule) return FindConstant(request);
    if (module.empty()) {
      diagnostics_.Error(DiagnosticCode::kUnresolvedName, request.span, "'", request.path,
                         "' is imported as a package, but is used as a declaration");
      throw LinkError();
    }
    Scope& scope = FindModule(request, module);
    const Name name = names_.Intern(LastNameOf(request.path));
    if (const wgsl::Item* item = scope.FindDeclared(name)) {
      RequireVisible(request, {&scope, item});
      return {&scope, item};
    }
    const wgsl::Import* const import = scope.FindImported(name);
    if (import == nullptr || !import->is_public) FailToFind(request, scope, name);
    if (!followed.insert(import).second) {
      diagnostics_.Error(import->span, Concat("the public imports of '", names_[name],
                                              "' form a cycle, and reach no declaration"));
      throw LinkError();
    }
    request = RequestOf(scope, *import);
  }
}

Scope& Resolver::FindModule(const Request& request, std::string_view path) {
  const Module* module = nullptr;
  try {
    module = &library_.Find(request.from->module, path, diagnostics_.sources());
  } catch (const Refusal& refusal) {
    if (refusal.span()) {
      diagnostics_.Add(Severity::kError, refusal.code(), refusal.span(), refusal.what(),
                       refusal.detail());
      diagnostics_.Note(request.span, Concat("'", path, "' is needed here"));
    } else {
      diagnostics_.Add(Severity::kError, refusal.code(), request.span,
                       Concat("cannot import from '", path, "': ", refusal.what()),
                       refusal.detail());
    }
    throw LinkError();
  }
  return Open(*module);
}

Symbol Resolver::FindConstant(const Request& request) {
  const std::string name(LastNameOf(request.path));
  const WeslDefinition* const definition = definitions_.Find(name);
  if (definition == nullptr) {
    diagnostics_.Add(Severity::kError, DiagnosticCode::kUnresolvedName, request.span,
                     Concat("the constant '", name, "' has no definition"), name);
    throw LinkError();
  }
  const Module*& module = constants_[name];
  if (module == nullptr) module = &library_.Define(*definition, diagnostics_.sources());
  Scope& scope = Open(*module);
  return {&scope, scope.items.front()};
}

void Resolver::RequireVisible(const Request& request, Symbol symbol) {
  const auto& [scope, item] = symbol;
  const bool is_private = item->visibility == Visibility::kPrivate;
  const bool is_near = is_private ? scope == request.from : scope->IsInPackageOf(*request.from);
  if (item->visibility == Visibility::kPublic || (is_near && !request.is_public)) return;
  const std::string problem =
      Concat("'", names_[item->name],
             is_near      ? "' is not public, so a public import cannot export it"
             : is_private ? "' is private to its module"
                          : "' is not public, so it is visible only in its own package");
  if (!is_near && scope->predates_visibility()) return Tolerate(*scope, request.span, problem);
  diagnostics_.Error(request.span, problem);
  diagnostics_.Note(item->span, "it is declared here");
  throw LinkError();
}

void Resolver::Tolerate(const Scope& scope, Span span, std::string_view problem) {
  if (!library_.HasManifest(scope.module) || !tolerated_.insert(&scope).second) return;
  diagnostics_.Add(Severity::kWarning, DiagnosticCode::kInvalidProgram, span,
                   Concat(problem, "; this is allowed only because '", scope.module.file->name,
                          "' marks nothing 'public' or 'private'"));
}

void Resolver::FailToFind(const Request& request, const Scope& scope, Name name) {
  const wgsl::Import* const import = scope.FindImported(name);
  const Span removed = scope.FindRemoved(name);
  std::vector<std::string_view> candidates;
  for (const wgsl::Item* item : scope.items) {
    if (!import && !removed) candidates.push_back(names_[item->name]);
  }
  diagnostics_.Error(DiagnosticCode::kUnresolvedName, request.span, "'", ModuleOf(request.path),
                     "' does not declare '", names_[name], "'",
                     wgsl::DidYouMean(names_[name], candidates));
  if (import) {
    diagnostics_.Note(import->span,
                      "it imports that name here, but only a public import exports it");
  } else if (removed) {
    diagnostics_.Note(removed, "a condition removes it here");
  }
  throw LinkError();
}

}  // namespace refract::wesl
