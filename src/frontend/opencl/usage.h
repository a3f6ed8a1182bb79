// Facts about a function that lowering needs before it walks the body.
#pragma once

#include <clang/AST/Expr.h>
#include <clang/AST/Stmt.h>
#include <llvm/ADT/DenseSet.h>

namespace refract::opencl {

struct Usage {
  using Variables = llvm::DenseSet<const clang::Decl*>;

  Variables in_memory;      // Variables that are not merely read, and so need memory.
  Variables address_taken;  // Variables whose whole address is taken with `&`.
  // Variables that may be used before their declaration has finished running, as in `void* p = &p;`
  // or in a later case of a switch.
  Variables hoisted;
  bool has_jumps = false;  // There is a label, or a switch that is not structured.
};

Usage AnalyzeUsage(const clang::Stmt& body);

// Whether the variable is in private memory, with a separate copy for each call of its function.
bool IsLocalVariable(const clang::VarDecl& variable);

// The statements of a switch's body.
llvm::ArrayRef<clang::Stmt*> StatementsOf(const clang::SwitchStmt& statement);

// Whether the switch can be lowered without gotos: its body starts with a case label, every case
// label is directly in the body, and it has no other label.
bool IsStructured(const clang::SwitchStmt& statement);

// Whether the code might turn a pointer to const, in the global or generic space, into a writable
// pointer.
bool MayDiscardConst(const clang::Stmt& body);

}  // namespace refract::opencl
