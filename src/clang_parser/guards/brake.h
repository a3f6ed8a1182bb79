#pragma once

#include <clang/Basic/Diagnostic.h>
#include <clang/Lex/Token.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "base/budget.h"

namespace refract {

// Clang can be neither unwound nor told to stop. So once this is on, the guards starve it: macros
// lose their definitions, files end, and the parser reads only the end of the file.
class Brake {
 public:
  explicit Brake(clang::DiagnosticsEngine& engine) : engine_(engine) {}

  // Clang says nothing after a fatal error, so that ends the parse too.
  bool is_on() const { return is_pulled_ || engine_.hasFatalErrorOccurred(); }

  void Pull(clang::SourceLocation place, const std::string& message) {
    if (is_on()) return;
    is_pulled_ = true;
    engine_.Report(place, engine_.getCustomDiagID(clang::DiagnosticsEngine::Fatal, "%0"))
        << message;
  }

  void Limit(uint64_t amount, uint64_t limit, clang::SourceLocation place,
             std::string_view excess) {
    if (amount > limit) Pull(place, LimitMessage(excess, limit));
  }

 private:
  clang::DiagnosticsEngine& engine_;
  bool is_pulled_ = false;
};

// Keeps only the token's place. What it pointed to would be misread under another kind.
inline void ReplaceToken(clang::Token& token, clang::tok::TokenKind kind) {
  const clang::SourceLocation place = token.getLocation();
  token.startToken();
  token.setKind(kind);
  token.setLocation(place);
}

}  // namespace refract
