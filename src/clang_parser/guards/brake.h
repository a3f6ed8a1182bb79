#pragma once

#include <clang/Basic/Diagnostic.h>
#include <clang/Lex/Token.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/budget.h"
#include "refract/diagnostic.h"

namespace refract {

// Stops a parse that has gone past a limit. Clang has no way to cancel a parse, and an exception
// must not pass through it. So once the brake is on, the guards take Clang's input away: macros
// become undefined, included files are skipped, and every token becomes the end of the file.
class Brake {
 public:
  explicit Brake(clang::DiagnosticsEngine& engine) : engine_(engine) {}

  // A fatal error of Clang's own also turns the brake on, since Clang reports nothing after one.
  bool is_on() const { return is_pulled_ || engine_.hasFatalErrorOccurred(); }

  void Pull(DiagnosticCode code, clang::SourceLocation place, const std::string& message) {
    if (is_on()) return;
    is_pulled_ = true;
    engine_.Report(place, engine_.getCustomDiagID(clang::DiagnosticsEngine::Fatal, "%0"))
        << message << static_cast<unsigned>(code);
  }

  // Takes a diagnostic that is ours and not Clang's, and returns its code if Pull reported it.
  static std::optional<DiagnosticCode> CodeOf(const clang::Diagnostic& diagnostic) {
    if (diagnostic.getNumArgs() != 2) return std::nullopt;
    return static_cast<DiagnosticCode>(diagnostic.getArgUInt(1));
  }

  void Limit(uint64_t amount, uint64_t limit, clang::SourceLocation place,
             std::string_view excess) {
    if (amount > limit) Pull(DiagnosticCode::kLimit, place, LimitMessage(excess, limit));
  }

 private:
  clang::DiagnosticsEngine& engine_;
  bool is_pulled_ = false;
};

// Turns `token` into a new token of `kind` at the same location. Its other fields are cleared,
// because their meaning depends on the kind.
inline void ReplaceToken(clang::Token& token, clang::tok::TokenKind kind) {
  const clang::SourceLocation place = token.getLocation();
  token.startToken();
  token.setKind(kind);
  token.setLocation(place);
}

}  // namespace refract
