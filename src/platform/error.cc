#include "platform/error.h"

#include <system_error>

#include "base/concat.h"

namespace refract::platform {

void Fail(std::string_view action, std::string_view subject, int code) {
  Fail(action, subject, std::error_code(code, std::generic_category()));
}

// The condition words a common failure in the same way on every system.
void Fail(std::string_view action, std::string_view subject, std::error_code code) {
  throw Error(
      Concat("cannot ", action, " '", subject, "': ", code.default_error_condition().message()));
}

}  // namespace refract::platform
