// Keeps Clang from following a chain of constants to its start. It would do so recursively, and
// along every path: through a sorting network of `const` variables, their number is exponential.
#pragma once

#include <unordered_set>

namespace clang {
class VarDecl;
}  // namespace clang

namespace refract {

class ConstantChains {
 public:
  // Takes each variable as the parser is about to see its name.
  void Cut(clang::VarDecl& variable);

 private:
  std::unordered_set<const clang::VarDecl*> done_;
};

}  // namespace refract
