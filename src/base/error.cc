#include "base/error.h"

#include "base/concat.h"
#include "refract/options.h"

namespace refract {

void RefuseForLackOf(Feature feature, Span span, std::string_view need) {
  const std::string name(FeatureName(feature));
  throw Refusal(DiagnosticCode::kMissingFeature, span,
                Concat(need, " the '", name, "' feature, which the target device lacks"), name);
}

void RefuseWith(DiagnosticCode code, Span span, std::initializer_list<MessagePiece> message) {
  throw Refusal(code, span, JoinMessage(message));
}

void Refuse(Span span, const std::string& message) {
  Refuse(DiagnosticCode::kUnsupported, span, message);
}

void InternalError(std::string_view message, const char* file, int line) {
  const std::string_view path = file;
  throw std::logic_error(
      Concat(path.substr(path.find_last_of("/\\") + 1), ':', line, ": ", message));
}

}  // namespace refract
