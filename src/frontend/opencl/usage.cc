#include "frontend/opencl/usage.h"

#include "frontend/opencl/syntax_walk.h"

namespace refract::opencl {
namespace {

using llvm::dyn_cast;
using llvm::isa;

// Whether the expression is a variable, or a member or lane that can be extracted from the
// variable's value without needing its address.
bool IsPartOfVariable(const clang::Expr* expr) {
  while (true) {
    expr = expr->IgnoreParens();
    if (const auto* member = dyn_cast<clang::MemberExpr>(expr)) {
      if (member->isArrow() || member->getBase()->getType()->isUnionType()) return false;
      expr = member->getBase();
    } else if (const auto* lanes = dyn_cast<clang::ExtVectorElementExpr>(expr)) {
      if (lanes->isArrow()) return false;
      expr = lanes->getBase();
    } else {
      return isa<clang::DeclRefExpr>(expr);
    }
  }
}

bool IsPlainRead(const clang::Stmt& node) {
  if (const auto* cast = dyn_cast<clang::ImplicitCastExpr>(&node)) {
    return cast->getCastKind() == clang::CK_LValueToRValue && IsPartOfVariable(cast->getSubExpr());
  }
  const auto* lanes = dyn_cast<clang::ExtVectorElementExpr>(&node);
  return lanes != nullptr && lanes->isPRValue() && IsPartOfVariable(lanes);
}

bool RefersToItself(const clang::VarDecl& variable) {
  return AnyNode(variable.getInit(), [&](const clang::Stmt& node) {
    const auto* reference = dyn_cast<clang::DeclRefExpr>(&node);
    return reference != nullptr && reference->getDecl() == &variable;
  });
}

void NoteSwitch(const clang::SwitchStmt& statement, Usage& usage) {
  usage.has_jumps = usage.has_jumps || !IsStructured(statement);
  for (const clang::Stmt* child : StatementsOf(statement)) {
    while (const auto* label = dyn_cast<clang::SwitchCase>(child)) child = label->getSubStmt();
    if (const auto* declarations = dyn_cast<clang::DeclStmt>(child)) {
      usage.hoisted.insert(declarations->decl_begin(), declarations->decl_end());
    }
  }
}

void NoteNode(const clang::Stmt& node, Usage& usage) {
  if (const auto* reference = dyn_cast<clang::DeclRefExpr>(&node)) {
    usage.in_memory.insert(reference->getDecl());
  } else if (const auto* unary = dyn_cast<clang::UnaryOperator>(&node)) {
    const auto* operand = dyn_cast<clang::DeclRefExpr>(unary->getSubExpr()->IgnoreParens());
    if (unary->getOpcode() == clang::UO_AddrOf && operand != nullptr) {
      usage.address_taken.insert(operand->getDecl());
    }
  } else if (const auto* declarations = dyn_cast<clang::DeclStmt>(&node)) {
    for (const clang::Decl* declaration : declarations->decls()) {
      const auto* variable = dyn_cast<clang::VarDecl>(declaration);
      if (variable != nullptr && RefersToItself(*variable)) usage.hoisted.insert(variable);
    }
  } else if (const auto* statement = dyn_cast<clang::SwitchStmt>(&node)) {
    NoteSwitch(*statement, usage);
  } else if (isa<clang::LabelStmt>(node)) {
    usage.has_jumps = true;
  }
}

bool PointsToSharedConst(clang::QualType type) {
  if (!type->isPointerType()) return false;
  const clang::QualType pointee = type->getPointeeType().getCanonicalType();
  return pointee.isConstQualified() && (pointee.getAddressSpace() == clang::LangAS::opencl_global ||
                                        pointee.getAddressSpace() == clang::LangAS::opencl_generic);
}

bool HoldsPointer(clang::QualType type) {
  const clang::Type* element = type->getBaseElementTypeUnsafe();
  const clang::RecordDecl* record = element->getAsRecordDecl();
  if (record == nullptr) return element->isPointerType();
  return llvm::any_of(record->fields(),
                      [](const clang::FieldDecl* field) { return HoldsPointer(field->getType()); });
}

// Finds a cast that drops `const`, and the indirect ways of doing the same: making a pointer from
// an integer, or reinterpreting memory that holds a pointer through a union or a cast.
bool DiscardsConst(const clang::Stmt& node) {
  if (const auto* member = dyn_cast<clang::MemberExpr>(&node)) {
    const auto* field = dyn_cast<clang::FieldDecl>(member->getMemberDecl());
    return field != nullptr && field->getParent()->isUnion() && HoldsPointer(field->getType());
  }
  if (const auto* as_type = dyn_cast<clang::AsTypeExpr>(&node)) {
    return as_type->getType()->isPointerType();
  }
  const auto* cast = dyn_cast<clang::CastExpr>(&node);
  if (cast == nullptr || !cast->getType()->isPointerType()) return false;
  if (cast->getCastKind() == clang::CK_IntegralToPointer) return true;
  const clang::QualType from = cast->getSubExpr()->getType();
  if (!from->isPointerType() || cast->getCastKind() == clang::CK_LValueToRValue) return false;
  const clang::QualType to = cast->getType();
  if (PointsToSharedConst(from) && !PointsToSharedConst(to)) return true;
  return cast->getCastKind() == clang::CK_BitCast &&
         (HoldsPointer(from->getPointeeType()) || HoldsPointer(to->getPointeeType()));
}

}  // namespace

bool IsLocalVariable(const clang::VarDecl& variable) {
  const clang::LangAS space = variable.getType().getAddressSpace();
  return variable.hasLocalStorage() && space != clang::LangAS::opencl_local &&
         space != clang::LangAS::opencl_constant;
}

Usage AnalyzeUsage(const clang::Stmt& body) {
  Usage usage;
  ForEachNode(&body, [&](const clang::Stmt& node) {
    NoteNode(node, usage);
    return !IsPlainRead(node);
  });
  return usage;
}

llvm::ArrayRef<clang::Stmt*> StatementsOf(const clang::SwitchStmt& statement) {
  const auto* body = dyn_cast<clang::CompoundStmt>(statement.getBody());
  if (body == nullptr) return {};
  return {body->body_begin(), body->body_end()};
}

bool IsStructured(const clang::SwitchStmt& statement) {
  const llvm::ArrayRef<clang::Stmt*> children = StatementsOf(statement);
  if (children.empty() || !isa<clang::SwitchCase>(children.front())) return false;
  int nested_cases = 0;
  for (const auto* label = statement.getSwitchCaseList(); label != nullptr;
       label = label->getNextSwitchCase()) {
    ++nested_cases;
  }
  for (const clang::Stmt* child : children) {
    for (; isa<clang::SwitchCase>(child); --nested_cases) {
      child = llvm::cast<clang::SwitchCase>(child)->getSubStmt();
    }
  }
  return nested_cases == 0 && !Contains<clang::LabelStmt>(statement.getBody());
}

bool MayDiscardConst(const clang::Stmt& body) { return AnyNode(&body, DiscardsConst); }

}  // namespace refract::opencl
