#include "clang_parser/guards/builtin_overloads.h"

#include <clang/AST/Attr.h>
#include <clang/Basic/Builtins.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Lookup.h>
#include <clang/Sema/Sema.h>

#include <memory>

#include "clang_parser/guards/limits.h"

namespace refract {
namespace {

// What has the name of a variable or a function, innermost first. Tags and members are apart.
auto EntitiesNamed(const clang::Token& name, clang::Sema& sema) {
  return llvm::make_filter_range(
      llvm::make_range(sema.IdResolver.begin(name.getIdentifierInfo()), sema.IdResolver.end()),
      [](const clang::NamedDecl* entity) {
        return entity->isInIdentifierNamespace(clang::Decl::IDNS_Ordinary);
      });
}

// Such a builtin stays declared. Clang also knows the names of C's library, but declares none.
bool IsClangsOwn(const clang::Token& name, const clang::Sema& sema) {
  const unsigned id = name.getIdentifierInfo()->getBuiltinID();
  return id != 0 && !sema.Context.BuiltinInfo.isPredefinedLibFunction(id);
}

// Whether a declaration of the source takes the builtin's place. Only Clang's search can tell for
// one in a block. A plain function keeps every call that C would give it.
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
    // Clang looks a callee up before it reads another token, and a declarator only after.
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
    // Clang goes by the extensions' macros, but an #undef takes nothing from the device.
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
    // As the outermost, so that a search meets it together with the source's own functions.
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
    // A note on a builtin belongs at the call that it is about.
    if (candidate->isImplicit()) candidate->setLocation(name.getLocation());
  }
  brake_.Limit(candidates_, clang_limits::kMaxCandidates, name.getLocation(),
               "calls choose among more overloads, in all,");
}

}  // namespace refract
