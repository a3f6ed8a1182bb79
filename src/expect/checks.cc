#include "expect/checks.h"

#include "host/errors.h"

namespace refract::expect {

Options TestFile::OptionsWith(std::span<const Flags> more_flags) const {
  Options options = settings.options;
  for (const std::span<const Flags> list : {std::span(directives.flags), more_flags}) {
    for (const Flags& flags : list) {
      try {
        settings.apply_flags(flags.words, options);
      } catch (const host::UsageError& error) {
        throw Failure(flags.position, error.what());
      }
    }
  }
  return options;
}

}  // namespace refract::expect
