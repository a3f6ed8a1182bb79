// Searches of Clang's AST.
#pragma once

#include <clang/AST/Stmt.h>
#include <llvm/ADT/SmallVector.h>

namespace refract::opencl {

// Calls `visit` on `root` and on each node under it, in no particular order and without recursion.
// `visit` returns whether to visit the node's children.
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

}  // namespace refract::opencl
