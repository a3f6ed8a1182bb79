// Clang declares the overloads of an OpenCL C builtin only when a lookup of the name finds nothing.
// That has two bad effects. Every call declares all the overloads again, which takes up to 100 KB,
// and a source that adds one overload of its own hides all the builtin ones.
//
// We therefore declare each builtin's overloads once, and "lend" them: we make them visible to name
// lookup while a function that mentions the name, or a call at file scope, is parsed. Afterwards we
// hide them again, because a later `static` function or typedef may reuse the name.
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

// Lends the builtins' overloads, and limits how many candidates all the calls in a unit consider.
class BuiltinOverloads {
 public:
  BuiltinOverloads(clang::Preprocessor& preprocessor, Brake& brake);

  // Call this with each token before the parser sees it.
  void Watch(const clang::Token& token, clang::Sema& sema);

 private:
  using Functions = std::vector<clang::FunctionDecl*>;

  const Functions& BuiltinsNamed(const clang::Token& name, clang::Sema& sema);
  void Lend(const clang::Token& name, clang::Sema& sema);
  void TakeBack(clang::Sema& sema);
  void CountCall(const clang::Token& name, clang::Sema& sema);

  Brake& brake_;
  // Predefined extension and feature macros that the source has undefined.
  std::vector<clang::IdentifierInfo*> removed_macros_;
  llvm::DenseMap<const clang::IdentifierInfo*, Functions> builtins_;
  llvm::DenseSet<const clang::IdentifierInfo*> lent_names_;
  Functions lent_;
  clang::Token previous_ = {};
  uint64_t candidates_ = 0;
};

}  // namespace refract
