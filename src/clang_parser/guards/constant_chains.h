// Stops Clang from following long chains of constants, such as `const int b = a + a, c = b + b;`.
// Clang follows each read of a constant into its initializer, recursively and along every path. In
// a sorting network of `const` variables the number of paths is exponential.
#pragma once

#include <unordered_set>

namespace clang {
class VarDecl;
}  // namespace clang

namespace refract {

class ConstantChains {
 public:
  // Cuts the chain at `variable`. Call this before the parser sees a use of the variable's name.
  void Cut(clang::VarDecl& variable);

 private:
  std::unordered_set<const clang::VarDecl*> done_;
};

}  // namespace refract
