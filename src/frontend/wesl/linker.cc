#include "frontend/wesl/linker.h"

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/work.h"
#include "frontend/wesl/resolver.h"
#include "frontend/wgsl/syntax/parser.h"

namespace refract::wesl {
namespace {

using wgsl::ItemKind;
using wgsl::Token;
using wgsl::TokenKind;
using wgsl::Visibility;

// Whether the host's pipeline has to do with declarations of this kind.
bool IsForHost(ItemKind kind) {
  return kind == ItemKind::kEntryPoint || kind == ItemKind::kResource ||
         kind == ItemKind::kOverride || kind == ItemKind::kRequiredOverride;
}

class Linker final : public wgsl::ModuleScope {
 public:
  Linker(Library& library, const WeslOptions& options, Diagnostics& diagnostics)
      : names_(library.names()),
        diagnostics_(diagnostics),
        resolver_(library, options, diagnostics),
        parser_(*this, names_, diagnostics) {}

  wgsl::Ast Link(const Module& source) {
    Attempt([&] { AddRoot(resolver_.Open(source)); });
    for (; !waiting_.empty(); waiting_.pop_front()) Parse(waiting_.front());
    wgsl::Ast ast = parser_.FinishLinking();
    for (const auto& [id, symbol] : parsed_) {
      if (ast[id].variable)
        ast.variables[ast[id].variable].is_hidden = linked_[symbol.item].is_hidden;
    }
    CheckAliases(ast);
    return ast;
  }

  Name Resolve(const Token& token) override {
    Name& linked_name = current_use_->linked_names[token.name.index()];
    if (linked_name) return linked_name;
    // No declaration has such a name, so one module's `min` cannot hide the builtin from another.
    linked_name = names_.InternOwn(names_[token.name]);
    Attempt([&] {
      const Symbol symbol = resolver_.Resolve(*current_, token.name, token.span);
      if (!symbol) return;
      if (!linked_.contains(symbol.item)) AddImported(symbol, token);
      Linked& linked = linked_[symbol.item];
      if (linked.is_hidden) ReportIfHostIsNeeded(symbol, linked, token.span);
      linked_name = linked.name;
    });
    return linked_name;
  }

  bool Binds(Name name) override { return resolver_.Binds(*current_, name); }

 private:
  // A declaration that is part of the program.
  struct Linked {
    Name name;
    bool is_hidden = false;    // The host cannot see it.
    bool is_reported = false;  // An error already says so.
  };
  // A module that gives the program some declaration.
  struct Used {
    wgsl::Filters filters;
    std::unordered_map<uint32_t, Name> linked_names;  // By the index of the name that is written.
  };

  static void Attempt(const auto& action) {
    try {
      action();
    } catch (const LinkError&) {
      return;
    }
  }

  // The root's names are given first, so that the host finds them as they are written.
  void AddRoot(Scope& root) {
    root_ = &root;
    Use(root);
    for (const wgsl::Item* item : root.items) {
      if (item->name) Add({&root, item}, item->name, item->visibility == Visibility::kPrivate);
    }
    for (const wgsl::Import* import : root.imports) {
      if (!import->is_public) continue;
      Attempt([&] {
        const Symbol symbol = resolver_.Follow(root, *import);
        if (IsForHost(symbol.item->kind) && !linked_.contains(symbol.item)) {
          Add(symbol, import->name, /*is_hidden=*/false);
        }
      });
    }
  }

  // Brings in a module's directives and assertions, the first time that it is used.
  Used& Use(Scope& scope) {
    const auto [entry, is_new] = used_.try_emplace(&scope);
    if (!is_new) return entry->second;
    resolver_.OpenWildcards(scope);
    std::vector<Token> directives;
    for (const wgsl::Item* item : scope.items) {
      if (item->kind == ItemKind::kDirective) scope.branches.AppendKeptTokens(*item, directives);
      if (item->kind == ItemKind::kAssert) waiting_.push_back({&scope, item});
      if (item->visibility == Visibility::kPrivate &&
          (item->kind == ItemKind::kEntryPoint || item->kind == ItemKind::kResource)) {
        diagnostics_.Error(item->span,
                           Concat("'", names_[item->name], "' cannot be private, because ",
                                  "the host must be able to name it"));
      }
    }
    directives.push_back(scope.module.outline->tokens.back());
    entry->second.filters =
        parser_.LinkDirectives(*scope.module.file, std::move(directives), used_[root_].filters);
    return entry->second;
  }

  void Add(Symbol symbol, Name wanted, bool is_hidden) {
    linked_[symbol.item] = {.name = TakeName(*symbol.scope, wanted), .is_hidden = is_hidden};
    waiting_.push_back(symbol);
  }

  // Returns the wanted name if it is free, or else one like "lights_shade" or "lights_shade_2".
  Name TakeName(const Scope& scope, Name wanted) {
    if (!std::exchange(is_taken_[wanted], true)) return wanted;
    const std::optional<ModulePath>& path = scope.module.path;
    const std::string_view module = !path                 ? kConstantsModule
                                    : path->names.empty() ? "package"
                                                          : std::string_view(path->names.back());
    const std::string stem = Concat(module, '_', names_[wanted]);
    for (uint32_t& count = counts_[stem];;) {
      const Name name = names_.Intern(++count == 1 ? stem : Concat(stem, '_', count));
      if (!std::exchange(is_taken_[name], true)) return name;
    }
  }

  void Parse(Symbol symbol) {
    const auto& [scope, item] = symbol;
    current_ = scope;
    current_use_ = &Use(*scope);
    std::vector<Token> tokens;
    tokens.reserve(item->end_token - item->first_token + 1);
    scope->branches.AppendKeptTokens(*item, tokens);
    for (Token& token : tokens) {
      if (token.kind != TokenKind::kIdentifier) continue;
      RejectReservedWord(token);
      if (token.span == item->span) token.name = linked_[item].name;
    }
    tokens.push_back(scope->module.outline->tokens.back());
    const wgsl::DeclarationId id =
        parser_.LinkDeclaration(*scope->module.file, std::move(tokens), current_use_->filters);
    if (id) parsed_.emplace_back(id, symbol);
  }

  // WGSL's reserved words may name modules and conditions, which are gone by now.
  void RejectReservedWord(const Token& token) {
    if (std::exchange(is_classified_[token.name], true)) return;
    const std::string_view word = names_[token.name];
    if (wgsl::ClassifyWord(word) != TokenKind::kInvalid) return;
    diagnostics_.Error(DiagnosticCode::kSyntax, token.span, wgsl::ReservedWordMessage(word));
  }

  void AddImported(Symbol symbol, const Token& use) {
    const auto& [scope, item] = symbol;
    const bool is_named_by_root = current_ == root_ && root_->FindImported(use.name) != nullptr;
    Add(symbol, is_named_by_root ? use.name : item->name, !scope->predates_visibility());
    if (scope->predates_visibility() && NeedsHost(*item)) {
      resolver_.Tolerate(*scope, use.span, HiddenMessage(*item));
    }
  }

  static bool NeedsHost(const wgsl::Item& item) {
    return item.kind == ItemKind::kRequiredOverride ||
           (item.kind == ItemKind::kResource && item.visibility != Visibility::kPrivate);
  }

  std::string HiddenMessage(const wgsl::Item& item) const {
    return Concat("the host must ", item.kind == ItemKind::kResource ? "bind '" : "set '",
                  names_[item.name], "', but ",
                  item.visibility == Visibility::kPrivate
                      ? "it is private"
                      : "the root module has no public import of it");
  }

  void ReportIfHostIsNeeded(Symbol symbol, Linked& linked, Span use) {
    if (!NeedsHost(*symbol.item) || std::exchange(linked.is_reported, true)) return;
    diagnostics_.Error(DiagnosticCode::kLink, use, HiddenMessage(*symbol.item));
    diagnostics_.Note(symbol.item->span, "it is declared here");
  }

  // An alias of a struct must not be more visible than the struct.
  void CheckAliases(const wgsl::Ast& ast) {
    IdMap<Name, wgsl::DeclarationId> declared;
    IdMap<wgsl::DeclarationId, Symbol> symbols;
    for (const auto& [id, symbol] : parsed_) {
      if (ast[id].name) declared[ast[id].name] = id;
      symbols[id] = symbol;
    }
    for (const auto& [id, alias] : parsed_) {
      if (ast[id].kind != wgsl::DeclarationKind::kAlias) continue;
      // Aliases may form a cycle, which the checker reports.
      wgsl::DeclarationId target = id;
      for (size_t steps = 0;
           target && ast[target].kind == wgsl::DeclarationKind::kAlias && steps < parsed_.size();
           ++steps) {
        CountWork(steps);
        target = declared.Get(ast[ast[target].expression].name);
      }
      if (!target || ast[target].kind != wgsl::DeclarationKind::kStruct) continue;
      const auto& [scope, item] = symbols[target];
      const bool is_open = scope->predates_visibility() && !scope->IsInPackageOf(*alias.scope);
      if (is_open || alias.item->visibility <= item->visibility) continue;
      diagnostics_.Error(alias.item->span, Concat("this alias is more visible than the struct '",
                                                  names_[item->name], "'"));
      diagnostics_.Note(item->span, "it is declared here");
    }
  }

  Names& names_;
  Diagnostics& diagnostics_;
  Resolver resolver_;
  wgsl::Parser parser_;
  Scope* root_ = nullptr;
  Scope* current_ = nullptr;  // The module of the declaration that is being parsed.
  Used* current_use_ = nullptr;
  std::map<const Scope*, Used> used_;
  std::unordered_map<const wgsl::Item*, Linked> linked_;
  std::deque<Symbol> waiting_;
  std::vector<std::pair<wgsl::DeclarationId, Symbol>> parsed_;
  IdMap<Name, bool> is_taken_;
  IdMap<Name, bool> is_classified_;
  std::map<std::string, uint32_t> counts_;  // How many names have been made from each stem.
};

}  // namespace

wgsl::Ast Link(Library& library, const WeslOptions& options, Diagnostics& diagnostics) {
  return Linker(library, options, diagnostics).Link(library.root());
}

}  // namespace refract::wesl
