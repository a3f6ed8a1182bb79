#include "base/error.h"

#include "base/concat.h"

namespace refract {

void Refuse(Span span, const std::string& message) { throw Refusal(span, message); }

void InternalError(std::string_view message, const char* file, int line) {
  const std::string_view path = file;
  throw std::logic_error(Concat(path.substr(path.find_last_of('/') + 1), ':', line, ": ", message));
}

}  // namespace refract
