// What lowering must know of a function before it walks it.
#pragma once

#include <clang/AST/Expr.h>
#include <clang/AST/Stmt.h>
#include <llvm/ADT/DenseSet.h>

namespace refract::opencl {

// Calls `visit` on each node under `root`, itself included, in no particular order and without
// recursion. `visit` says whether to go on into the node's children.
template <typename Visit>
void ForEachNode(const clang::Stmt* root, Visit visit) {
  llvm::SmallVector<const clang::Stmt*, 32> pending = {root};
  while (!pending.empty()) {
    const clang::Stmt* node = pending.pop_back_val();
    if (node != nullptr && visit(*node)) pending.append(node->child_begin(), node->child_end());
  }
}

template <typename Predicate>
bool AnyNode(const clang::Stmt* root, Predicate matches) {
  bool found = false;
  ForEachNode(root, [&](const clang::Stmt& node) {
    found = found || matches(node);
    return !found;
  });
  return found;
}

template <typename... Kinds>
bool Contains(const clang::Stmt* root) {
  return AnyNode(root, [](const clang::Stmt& node) { return llvm::isa<Kinds...>(node); });
}

struct Usage {
  using Variables = llvm::DenseSet<const clang::Decl*>;

  Variables in_memory;      // Those that are not merely read.
  Variables address_taken;  // As a whole, with `&`.
  Variables hoisted;        // Used where their declaration may not have run to its end.
  bool has_jumps = false;   // A label, or a switch that is not structured.
};

Usage AnalyzeUsage(const clang::Stmt& body);

// The statements of a switch's body.
llvm::ArrayRef<clang::Stmt*> StatementsOf(const clang::SwitchStmt& statement);

// Whether the body starts with a case, has every case directly in it, and has no other label.
bool IsStructured(const clang::SwitchStmt& statement);

// Whether the code might get a writable pointer from a pointer to const in shared memory.
bool MayDiscardConst(const clang::Stmt& body);

}  // namespace refract::opencl
