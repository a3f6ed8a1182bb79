#include "platform/error.h"

#include <system_error>

#include "base/concat.h"

namespace refract::platform {

void Fail(std::string_view action, std::string_view subject, int code) {
  throw Error(
      Concat("cannot ", action, " '", subject, "': ", std::generic_category().message(code)));
}

}  // namespace refract::platform
