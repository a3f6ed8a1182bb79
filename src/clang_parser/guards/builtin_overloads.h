// Clang declares a builtin of OpenCL C when a search for its name finds nothing. So it declares all
// the overloads again at every call, in up to 100 KB, and a source's own overload hides them all.
// Instead they are declared once, and lent to each function, or call outside one, that has the
// name. They are then taken back, since a later `static` function or typedef may take it.
#pragma once

#include <clang/Lex/Token.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

#include <cstdint>
#include <vector>

#include "clang_parser/guards/brake.h"

namespace clang {
class FunctionDecl;
class Preprocessor;
class Sema;
}  // namespace clang

namespace refract {

// Also bounds the overloads that the calls of a unit of C choose among.
class BuiltinOverloads {
 public:
  BuiltinOverloads(clang::Preprocessor& preprocessor, Brake& brake);

  // Takes each token on its way to the parser.
  void Watch(const clang::Token& token, clang::Sema& sema);

 private:
  using Functions = std::vector<clang::FunctionDecl*>;

  const Functions& BuiltinsNamed(const clang::Token& name, clang::Sema& sema);
  void Lend(const clang::Token& name, clang::Sema& sema);
  void TakeBack(clang::Sema& sema);
  void CountCall(const clang::Token& name, clang::Sema& sema);

  Brake& brake_;
  std::vector<clang::IdentifierInfo*> removed_macros_;  // Of ours, by the source.
  llvm::DenseMap<const clang::IdentifierInfo*, Functions> builtins_;
  llvm::DenseSet<const clang::IdentifierInfo*> lent_names_;
  Functions lent_;
  clang::Token previous_ = {};
  uint64_t candidates_ = 0;
};

}  // namespace refract
