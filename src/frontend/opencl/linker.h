#pragma once

#include <clang/AST/Decl.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>

#include <deque>
#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "clang_parser/translation_unit.h"

namespace refract::opencl {

// Finds the definition of a function or variable in whichever unit has it. Lowering asks for each
// name that it meets, so all units end up in one module with no unresolved symbols.
class Linker {
 public:
  // Reports the symbols that are defined twice.
  Linker(std::deque<TranslationUnit>& units, Diagnostics& diagnostics);

  // Every function that has a body, in source order.
  const std::vector<const clang::FunctionDecl*>& functions() const { return functions_; }

  // Null if there is no definition.
  const clang::FunctionDecl* DefinitionOf(const clang::FunctionDecl& function) const;
  const clang::VarDecl* DefinitionOf(const clang::VarDecl& variable) const;

  TranslationUnit& UnitOf(const clang::Decl& declaration) const;
  // Returns the span of the declaration's name.
  Span SpanOf(const clang::Decl& declaration) const;

 private:
  using Symbols = llvm::StringMap<const clang::ValueDecl*>;

  bool Define(Symbols& symbols, const std::string& name, const clang::ValueDecl& definition,
              Diagnostics& diagnostics) const;
  const clang::ValueDecl* Import(const clang::ValueDecl& declaration) const;

  llvm::DenseMap<const clang::ASTContext*, TranslationUnit*> units_;
  Symbols symbols_;
  std::vector<const clang::FunctionDecl*> functions_;
};

// Whether other units can call this function definition. An `inline` definition is usually visible
// only in its own unit.
bool IsExported(const clang::FunctionDecl& function);

}  // namespace refract::opencl
