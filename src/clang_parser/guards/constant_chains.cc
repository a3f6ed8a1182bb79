#include "clang_parser/guards/constant_chains.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Decl.h>
#include <clang/AST/Expr.h>

namespace refract {
namespace {

bool IsLink(const clang::Stmt& node) {
  const auto* read = llvm::dyn_cast<clang::ImplicitCastExpr>(&node);
  return read != nullptr && read->getCastKind() == clang::CK_LValueToRValue &&
         !read->getType()->isOpenCLSpecificType() &&
         !llvm::isa<clang::CompoundLiteralExpr>(read->getSubExpr()->IgnoreParens());
}

// The elements of a range share their nodes, so these may have been hidden already.
bool EndsSearch(const clang::Stmt& node) {
  const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(&node);
  return llvm::isa<clang::CallExpr, clang::StmtExpr>(node) ||
         (unary != nullptr && unary->getOpcode() == clang::UO_Plus);
}

// Clang's search for dangling pointers goes from each read of a constant into its initializer,
// whatever its type and whichever warnings are on. It stops at a unary plus, which the evaluator
// and the lowering pass through, for a pointer or a struct too.
void HideReads(clang::Stmt*& initializer, const clang::ASTContext& context) {
  llvm::SmallVector<clang::Stmt**, 16> pending = {&initializer};
  while (!pending.empty()) {
    clang::Stmt*& node = *pending.pop_back_val();
    if (node == nullptr || EndsSearch(*node)) continue;
    if (IsLink(*node)) {
      auto* read = llvm::cast<clang::Expr>(node);
      node =
          clang::UnaryOperator::Create(context, read, clang::UO_Plus, read->getType(),
                                       clang::VK_PRValue, clang::OK_Ordinary, read->getBeginLoc(),
                                       /*CanOverflow=*/false, {});
      continue;
    }
    for (clang::Stmt*& child : node->children()) pending.push_back(&child);
  }
}

}  // namespace

void ConstantChains::Cut(clang::VarDecl& variable) {
  const clang::QualType type = variable.getType();
  const clang::Expr* init = variable.getInit();
  if (init == nullptr || init->isValueDependent() || !type.isConstant(variable.getASTContext()) ||
      !done_.insert(&variable).second) {
    return;
  }
  if (type.isConstQualified()) HideReads(*variable.getInitAddress(), variable.getASTContext());
  // Clang finds a value when it is first needed, and only then those that it depends on.
  if (type->isScalarType() || type->isVectorType()) variable.evaluateValue();
}

}  // namespace refract
