// Finds the entry points, and checks what they call (MSL specification, section 5).
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/Expr.h>

#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/concat.h"
#include "metal_standin/rules.h"

namespace refract::metal {
namespace {

using clang::dyn_cast;
using clang::FunctionDecl;

constexpr uint32_t kFirstVersionWithRecursion = 240;

std::vector<const clang::CallExpr*> CallsIn(const FunctionDecl& function) {
  std::vector<const clang::CallExpr*> calls;
  std::vector<const clang::Stmt*> pending = {function.getBody()};
  while (!pending.empty()) {
    const clang::Stmt* statement = pending.back();
    pending.pop_back();
    if (statement == nullptr) continue;
    const auto* call = dyn_cast<clang::CallExpr>(statement);
    if (call != nullptr && call->getDirectCallee() != nullptr) calls.push_back(call);
    llvm::append_range(pending, statement->children());
  }
  return calls;
}

// Checks every call that an entry point can reach, depth first.
void CheckCalls(const FunctionDecl& entry_point, uint32_t version, Reporter& reporter) {
  const std::string_view stage = StageOf(entry_point);
  const bool may_recurse = stage == "kernel" && version >= kFirstVersionWithRecursion;
  struct Frame {
    const FunctionDecl* function;
    std::vector<const clang::CallExpr*> calls;
  };
  std::vector<Frame> stack = {{entry_point.getCanonicalDecl(), CallsIn(entry_point)}};
  std::map<const FunctionDecl*, bool> on_stack;  // Has a key for each function seen so far.
  while (!stack.empty()) {
    if (stack.back().calls.empty()) {
      on_stack[stack.back().function] = false;
      stack.pop_back();
      continue;
    }
    const clang::CallExpr& call = *stack.back().calls.back();
    stack.back().calls.pop_back();
    const FunctionDecl& callee = *call.getDirectCallee();
    const auto refuse = [&](std::string_view why) {
      reporter.Error(call.getSourceRange(), Concat("'", callee.getNameAsString(), "' ", why));
    };

    if (IsInLibrary(callee)) {
      const auto* only_in = FindAnnotation(callee, "only in");
      if (only_in != nullptr && WordOf(*only_in) != stage) {
        refuse(Concat("cannot be called from a ", stage, " function"));
      }
    } else if (const auto [seen, is_new] = on_stack.emplace(callee.getCanonicalDecl(), true);
               is_new) {
      stack.push_back({seen->first, CallsIn(callee)});
    } else if (seen->second && !may_recurse) {
      refuse("is recursive, which only kernels of MSL 2.4 and later allow");
    }
  }
}

void FindEntryPoints(const clang::DeclContext& scope, std::vector<const FunctionDecl*>& found) {
  const auto add = [&](const FunctionDecl* function) {
    if (function->isThisDeclarationADefinition() && !StageOf(*function).empty())
      found.push_back(function);
  };
  for (const clang::Decl* declaration : scope.decls()) {
    if (IsInLibrary(*declaration)) continue;
    if (const auto* function = dyn_cast<FunctionDecl>(declaration)) {
      add(function);
    } else if (const auto* pattern = dyn_cast<clang::FunctionTemplateDecl>(declaration)) {
      llvm::for_each(pattern->specializations(), add);
    } else if (const auto* inner = dyn_cast<clang::DeclContext>(declaration)) {
      FindEntryPoints(*inner, found);
    }
  }
}

}  // namespace

void CheckEntryPoints(clang::ASTContext& context, uint32_t version, Reporter& reporter) {
  std::vector<const FunctionDecl*> entry_points;
  FindEntryPoints(*context.getTranslationUnitDecl(), entry_points);
  std::set<std::string> names;
  for (const FunctionDecl* entry_point : entry_points) {
    const bool is_instance = entry_point->getPrimaryTemplate() != nullptr;
    if (!is_instance && !names.insert(entry_point->getQualifiedNameAsString()).second) {
      reporter.Error(entry_point->getLocation(), "an entry point cannot be overloaded");
    }
    CheckSignature(*entry_point, reporter);
    CheckResources(*entry_point, reporter);
    CheckCalls(*entry_point, version, reporter);
  }
}

}  // namespace refract::metal
