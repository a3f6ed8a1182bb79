#include "frontend/opencl/linker.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>

#include "base/concat.h"
#include "base/error.h"
#include "frontend/opencl/kernel_attributes.h"

namespace refract::opencl {
namespace {

std::string SymbolOf(const clang::ValueDecl& declaration) {
  if (const auto* label = declaration.getAttr<clang::AsmLabelAttr>())
    return label->getLabel().str();
  std::string symbol = declaration.getNameAsString();
  if (declaration.hasAttr<clang::OverloadableAttr>()) {
    symbol += declaration.getType().getCanonicalType().getAsString();
  }
  return symbol;
}

// Refuses a declaration with the `alias` or `ifunc` attribute. Clang counts it as a definition,
// although it has no body or value.
void RefuseAlias(const Linker& linker, const clang::ValueDecl& definition) {
  if (!definition.hasDefiningAttr()) return;
  Refuse(linker.SpanOf(definition),
         Concat("'", definition.getNameAsString(), "' is defined by the attribute '",
                definition.getDefiningAttr()->getSpelling(), "', which is not supported"));
}

uint64_t SizeOf(const clang::VarDecl& variable) {
  const clang::QualType type = variable.getType();
  return type->isIncompleteType() ? 0 : variable.getASTContext().getTypeSize(type);
}

// Returns the larger of a tentative definition and the variable's latest declaration. Clang gives
// `int a[];` one element, even if a later declaration gives the real length.
const clang::VarDecl* Fullest(const clang::VarDecl* tentative) {
  const clang::VarDecl* latest = tentative->getMostRecentDecl();
  return SizeOf(*latest) > SizeOf(*tentative) ? latest : tentative;
}

}  // namespace

bool IsExported(const clang::FunctionDecl& function) {
  return function.isExternallyVisible() &&
         (!function.isInlined() || function.isInlineDefinitionExternallyVisible());
}

Linker::Linker(std::deque<TranslationUnit>& units, Diagnostics& diagnostics) {
  std::vector<const clang::VarDecl*> tentative;
  // A host finds a kernel by its name alone, so even inline or overloaded kernels may not share
  // one.
  Symbols kernels;
  for (TranslationUnit& unit : units) {
    units_[&unit.context()] = &unit;
    for (const clang::Decl* declaration : unit.context().getTranslationUnitDecl()->decls()) {
      if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration)) {
        if (!function->doesThisDeclarationHaveABody()) continue;
        functions_.push_back(function);
        const bool is_twin = IsKernel(*function) &&
                             !Define(kernels, function->getNameAsString(), *function, diagnostics);
        if (!is_twin && IsExported(*function)) {
          Define(symbols_, SymbolOf(*function), *function, diagnostics);
        }
      } else if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration)) {
        if (!variable->isExternallyVisible()) continue;
        if (variable->hasInit()) Define(symbols_, SymbolOf(*variable), *variable, diagnostics);
        if (variable->getActingDefinition() == variable) tentative.push_back(Fullest(variable));
      }
    }
  }
  // As with C's common symbols, a variable without an initializer merges with every other variable
  // of its name. If none has an initializer, the largest becomes the definition.
  for (const clang::VarDecl* variable : tentative) {
    const clang::ValueDecl*& symbol =
        symbols_.try_emplace(SymbolOf(*variable), variable).first->second;
    const auto* other = llvm::dyn_cast<clang::VarDecl>(symbol);
    if (other != nullptr && !other->hasInit() && SizeOf(*variable) > SizeOf(*other))
      symbol = variable;
  }
}

bool Linker::Define(Symbols& symbols, const std::string& name, const clang::ValueDecl& definition,
                    Diagnostics& diagnostics) const {
  const auto [entry, added] = symbols.try_emplace(name, &definition);
  if (added) return true;
  diagnostics.Error(DiagnosticCode::kLink, SpanOf(definition), "'", definition.getNameAsString(),
                    "' is defined more than once");
  diagnostics.Note(SpanOf(*entry->second), "the first definition is here");
  return false;
}

const clang::ValueDecl* Linker::Import(const clang::ValueDecl& declaration) const {
  return declaration.isExternallyVisible() ? symbols_.lookup(SymbolOf(declaration)) : nullptr;
}

const clang::FunctionDecl* Linker::DefinitionOf(const clang::FunctionDecl& function) const {
  if (const clang::FunctionDecl* own = function.getDefinition()) {
    RefuseAlias(*this, *own);
    return own;
  }
  if (function.isImplicit()) return nullptr;
  return llvm::dyn_cast_or_null<clang::FunctionDecl>(Import(function));
}

const clang::VarDecl* Linker::DefinitionOf(const clang::VarDecl& variable) const {
  if (const clang::VarDecl* own = variable.getDefinition()) {
    RefuseAlias(*this, *own);
    return own;
  }
  if (const auto* other = llvm::dyn_cast_or_null<clang::VarDecl>(Import(variable))) return other;
  // getActingDefinition works only when it is called on a tentative definition, so try every
  // declaration.
  for (const clang::VarDecl* declaration : variable.redecls()) {
    if (const clang::VarDecl* acting = declaration->getActingDefinition()) return Fullest(acting);
  }
  return nullptr;
}

TranslationUnit& Linker::UnitOf(const clang::Decl& declaration) const {
  return *units_.lookup(&declaration.getASTContext());
}

Span Linker::SpanOf(const clang::Decl& declaration) const {
  return UnitOf(declaration).SpanOf(declaration.getLocation());
}

}  // namespace refract::opencl
