#include "clang_parser/guards/builtin_overloads.h"

#include <clang/AST/Attr.h>
#include <clang/Basic/Builtins.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Lookup.h>
#include <clang/Sema/Sema.h>

#include <memory>
#include "base/limits.h"

namespace refract {
namespace {

// Returns the visible variables, functions and other ordinary declarations with this name,
// innermost first. Struct tags and members are in other namespaces, and are left out.
auto EntitiesNamed(const clang::Token& name, clang::Sema& sema) {
  return llvm::make_filter_range(
      llvm::make_range(sema.IdResolver.begin(name.getIdentifierInfo()), sema.IdResolver.end()),
      [](const clang::NamedDecl* entity) {
        return entity->isInIdentifierNamespace(clang::Decl::IDNS_Ordinary);
      });
}

// Whether the name is one of Clang's own builtins, such as __builtin_expect. Those stay declared,
// so they need no lending. Clang also gives C library names a builtin id, but does not declare
// them.
bool IsClangsOwn(const clang::Token& name, const clang::Sema& sema) {
  const unsigned id = name.getIdentifierInfo()->getBuiltinID();
  return id != 0 && !sema.Context.BuiltinInfo.isPredefinedLibFunction(id);
}

// Whether the source's declaration `own` replaces the overload `builtin`. A declaration inside a
// block is left to Clang's lookup, which knows its scope. A function without the `overloadable`
// attribute replaces every overload with as many parameters, so it gets the calls that C gives it.
bool Hides(clang::NamedDecl& own, clang::FunctionDecl& builtin, clang::Sema& sema) {
  if (!own.getLexicalDeclContext()->getRedeclContext()->isTranslationUnit()) return false;
  clang::FunctionDecl* function = own.getAsFunction();
  if (function == nullptr) return true;
  return function->hasAttr<clang::OverloadableAttr>()
             ? !sema.IsOverload(function, &builtin, /*UseMemberUsingDeclRules=*/false)
             : function->getNumParams() == builtin.getNumParams();
}

// Lists the macros of extensions and features that a source undefines.
class RemovalWatcher : public clang::PPCallbacks {
 public:
  RemovalWatcher(const clang::Preprocessor& preprocessor,
                 std::vector<clang::IdentifierInfo*>& removed)
      : preprocessor_(preprocessor), removed_(removed) {}

  void MacroUndefined(const clang::Token& name, const clang::MacroDefinition& definition,
                      const clang::MacroDirective* /*directive*/) override {
    const clang::MacroInfo* macro = definition.getMacroInfo();
    const llvm::StringRef text = name.getIdentifierInfo()->getName();
    if (!text.starts_with("cl_") && !text.starts_with("__opencl_c_")) return;
    if (macro != nullptr && IsOurs(macro->getDefinitionLoc()) && !IsOurs(name.getLocation())) {
      removed_.push_back(name.getIdentifierInfo());
    }
  }

 private:
  bool IsOurs(clang::SourceLocation place) const {
    const clang::SourceManager& sources = preprocessor_.getSourceManager();
    return sources.isInSystemHeader(place) ||
           sources.getFileID(place) == preprocessor_.getPredefinesFileID();
  }

  const clang::Preprocessor& preprocessor_;
  std::vector<clang::IdentifierInfo*>& removed_;
};

}  // namespace

BuiltinOverloads::BuiltinOverloads(clang::Preprocessor& preprocessor, Brake& brake)
    : brake_(brake) {
  preprocessor.addPPCallbacks(std::make_unique<RemovalWatcher>(preprocessor, removed_macros_));
}

void BuiltinOverloads::Watch(const clang::Token& token, clang::Sema& sema) {
  const bool is_in_function = sema.getCurFunctionDecl() != nullptr;
  if (!is_in_function) TakeBack(sema);
  if (is_in_function && token.is(clang::tok::identifier)) Lend(token, sema);
  if (token.is(clang::tok::l_paren) && previous_.is(clang::tok::identifier)) {
    // At file scope, `name(` is a call or a declarator. Clang looks up a callee before it reads the
    // next token, and a declarator later, so lending until the next token affects only calls.
    if (!is_in_function) Lend(previous_, sema);
    CountCall(previous_, sema);
  }
  previous_ = token;
}

const BuiltinOverloads::Functions& BuiltinOverloads::BuiltinsNamed(const clang::Token& name,
                                                                   clang::Sema& sema) {
  const auto [known, added] = builtins_.try_emplace(name.getIdentifierInfo());
  if (added && !IsClangsOwn(name, sema)) {
    clang::LookupResult found(sema, name.getIdentifierInfo(), name.getLocation(),
                              clang::Sema::LookupOrdinaryName);
    // Clang declares an extension's builtins only while the extension's macro is defined. An #undef
    // does not remove the extension from the device, so we restore such macros for this lookup.
    const auto absent =
        llvm::to_vector(llvm::make_filter_range(removed_macros_, [](clang::IdentifierInfo* macro) {
          return !macro->hasMacroDefinition();
        }));
    for (clang::IdentifierInfo* macro : absent) macro->setHasMacroDefinition(true);
    sema.LookupBuiltin(found);
    for (clang::IdentifierInfo* macro : absent) macro->setHasMacroDefinition(false);
    for (clang::NamedDecl* builtin : found) known->second.push_back(builtin->getAsFunction());
  }
  return known->second;
}

void BuiltinOverloads::Lend(const clang::Token& name, clang::Sema& sema) {
  const Functions& builtins = BuiltinsNamed(name, sema);
  if (builtins.empty() || !lent_names_.insert(name.getIdentifierInfo()).second) return;
  const auto own = llvm::to_vector(EntitiesNamed(name, sema));
  candidates_ += own.size() * builtins.size();
  for (clang::FunctionDecl* builtin : builtins) {
    if (llvm::any_of(own, [&](clang::NamedDecl* each) { return Hides(*each, *builtin, sema); })) {
      continue;
    }
    // Insert at the outermost scope, so that lookup finds the builtin together with the source's
    // own overloads.
    sema.IdResolver.InsertDeclAfter(sema.IdResolver.end(), builtin);
    lent_.push_back(builtin);
  }
}

void BuiltinOverloads::TakeBack(clang::Sema& sema) {
  for (clang::FunctionDecl* builtin : lent_) sema.IdResolver.RemoveDecl(builtin);
  lent_.clear();
  lent_names_.clear();
}

void BuiltinOverloads::CountCall(const clang::Token& name, clang::Sema& sema) {
  for (clang::NamedDecl* candidate : EntitiesNamed(name, sema)) {
    ++candidates_;
    // A builtin has no location of its own, so make any note about it point at this call.
    if (candidate->isImplicit()) candidate->setLocation(name.getLocation());
  }
  brake_.Limit(candidates_, clang_limits::kMaxCandidates, name.getLocation(),
               "calls choose among more overloads, in all,");
}

}  // namespace refract
