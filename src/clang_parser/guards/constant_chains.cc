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

// Whether Clang's search, described below, stops at this node. A unary plus may be one that we
// added: the elements of a designated range share their nodes, so we can meet a node twice.
bool EndsSearch(const clang::Stmt& node) {
  const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(&node);
  return llvm::isa<clang::CallExpr, clang::StmtExpr>(node) ||
         (unary != nullptr && unary->getOpcode() == clang::UO_Plus);
}

// Wraps each read in the initializer in a unary plus. Clang's search for dangling pointers goes
// from each read of a constant into that constant's initializer, whatever its type and whichever
// warnings are on, but it stops at a unary plus. Clang's evaluator and our lowering treat the plus
// as doing nothing, even on a pointer or a struct.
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
  // Clang evaluates a constant lazily, and would then recurse down the whole chain. Evaluating each
  // constant as it is used caches its value, so the recursion stays shallow.
  if (type->isScalarType() || type->isVectorType()) variable.evaluateValue();
}

}  // namespace refract
