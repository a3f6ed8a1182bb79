// What lowering must know of a function before it walks it.
#pragma once

#include <clang/AST/Expr.h>
#include <clang/AST/Stmt.h>
#include <llvm/ADT/DenseSet.h>

namespace refract::opencl {

struct Usage {
  using Variables = llvm::DenseSet<const clang::Decl*>;

  Variables in_memory;      // Those that are not merely read.
  Variables address_taken;  // As a whole, with `&`.
  Variables hoisted;        // Used where their declaration may not have run to its end.
  bool has_jumps = false;   // A label, or a switch that is not structured.
};

Usage AnalyzeUsage(const clang::Stmt& body);

// Whether each call of its function has one of its own, in private memory.
bool IsLocalVariable(const clang::VarDecl& variable);

// The statements of a switch's body.
llvm::ArrayRef<clang::Stmt*> StatementsOf(const clang::SwitchStmt& statement);

// Whether the body starts with a case, has every case directly in it, and has no other label.
bool IsStructured(const clang::SwitchStmt& statement);

// Whether the code might get a writable pointer from a pointer to const in shared memory.
bool MayDiscardConst(const clang::Stmt& body);

}  // namespace refract::opencl
