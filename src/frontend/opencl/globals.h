#pragma once

#include <clang/AST/APValue.h>
#include <clang/AST/Expr.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

#include "frontend/opencl/linker.h"
#include "frontend/opencl/types.h"
#include "ir/module.h"

namespace refract::opencl {

// Constants, and the variables that live outside any function: those in the constant, global and
// local address spaces. Each is added to the module when it is first used.
class Globals {
 public:
  Globals(ir::Module& module, const Linker& linker, TypeLowering& types)
      : module_(module), linker_(linker), types_(types) {}

  // Returns the expression's value as a constant of its memory type, or an absent value if it is
  // not known until run time.
  ir::Value Evaluate(const clang::Expr& expr, TranslationUnit& unit);

  ir::GlobalId AddressOf(const clang::VarDecl& variable, Span use);
  ir::GlobalId AddressOf(const clang::StringLiteral& string, TranslationUnit& unit);
  // Returns the value of a constant scalar, vector or sampler, which can replace a read of the
  // variable. Returns an absent value for any other variable.
  ir::Value ScalarValueOf(const clang::VarDecl& variable, Span use);

 private:
  const clang::VarDecl& DefinitionOf(const clang::VarDecl& variable, Span use);
  bool Agree(clang::QualType declared, clang::QualType defined, Span use);
  ir::Value InitialValue(const clang::VarDecl& definition);
  ir::Value EvaluateList(const clang::InitListExpr& list, ir::TypeId type, TranslationUnit& unit);
  ir::Value EvaluateString(const clang::StringLiteral& string, ir::TypeId type);
  ir::Value Convert(const clang::APValue& value, ir::TypeId type, TranslationUnit& unit, Span use);
  ir::GlobalId ObjectOf(clang::APValue::LValueBase base, TranslationUnit& unit, Span use);

  ir::Module& module_;
  const Linker& linker_;
  TypeLowering& types_;
  llvm::DenseMap<const clang::VarDecl*, ir::GlobalId> variables_;
  llvm::DenseMap<uint32_t, ir::GlobalId> strings_;  // Keyed by the id of the string's constant.
  llvm::DenseSet<const clang::Expr*> without_vector_logic_;
  uint32_t initializer_depth_ = 0;
};

}  // namespace refract::opencl
