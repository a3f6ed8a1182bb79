#include "frontend/clang/builtin_overloads.h"

#include <clang/AST/Attr.h>
#include <clang/Basic/Builtins.h>
#include <clang/Sema/Lookup.h>
#include <clang/Sema/Sema.h>

#include "frontend/clang/limits.h"

namespace refract {
namespace {

// What it costs to declare an overload, in calls that try it.
constexpr uint64_t kDeclarationCost = 8;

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

bool IsOverloadable(const clang::NamedDecl* entity) {
  return entity->hasAttr<clang::OverloadableAttr>();
}

}  // namespace

void BuiltinOverloads::Watch(const clang::Token& token, clang::Sema& sema) {
  if (sema.getCurFunctionDecl() == nullptr) {
    TakeBack(sema);
  } else if (token.is(clang::tok::identifier)) {
    Lend(token, sema);
  }
  if (token.is(clang::tok::l_paren) && previous_.is(clang::tok::identifier)) {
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
    sema.LookupBuiltin(found);
    for (clang::NamedDecl* builtin : found) known->second.push_back(builtin->getAsFunction());
  }
  return known->second;
}

void BuiltinOverloads::Lend(const clang::Token& name, clang::Sema& sema) {
  const auto own = EntitiesNamed(name, sema);
  if (lent_names_.contains(name.getIdentifierInfo()) || !llvm::all_of(own, IsOverloadable)) return;
  const Functions& builtins = BuiltinsNamed(name, sema);
  if (builtins.empty()) return;

  const size_t first = lent_.size();
  for (clang::FunctionDecl* builtin : builtins) {
    const auto differs = [&](clang::NamedDecl* function) {
      ++candidates_;
      return sema.IsOverload(function->getAsFunction(), builtin, /*UseMemberUsingDeclRules=*/false);
    };
    if (llvm::all_of(own, differs)) lent_.push_back(builtin);
  }
  for (size_t index = first; index < lent_.size(); ++index) sema.IdResolver.AddDecl(lent_[index]);
  lent_names_.insert(name.getIdentifierInfo());
}

void BuiltinOverloads::TakeBack(clang::Sema& sema) {
  for (clang::FunctionDecl* builtin : llvm::reverse(lent_)) sema.IdResolver.RemoveDecl(builtin);
  lent_.clear();
  lent_names_.clear();
}

void BuiltinOverloads::CountCall(const clang::Token& name, clang::Sema& sema) {
  const auto candidates = EntitiesNamed(name, sema);
  if (candidates.empty()) candidates_ += kDeclarationCost * BuiltinsNamed(name, sema).size();
  for (clang::NamedDecl* candidate : candidates) {
    ++candidates_;
    // A note on a builtin belongs at the call that it is about.
    if (candidate->isImplicit()) candidate->setLocation(name.getLocation());
  }
  brake_.Limit(candidates_, clang_limits::kMaxCandidates, name.getLocation(),
               "calls choose among more overloads, in all,");
}

}  // namespace refract
