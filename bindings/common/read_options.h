#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "refract/options.h"

namespace refract::bindings {

// Reads a JSON object of the options that docs/binding-options.md lists. A key may be in snake_case
// or in camelCase, and a null leaves the default. Throws a Refusal that names a wrong option.
Options ReadOptions(std::string_view json);

// Returns the position of `text` in `choices`, or throws a Refusal that lists them.
size_t Choose(std::string_view option, std::string_view text,
              std::span<const std::string_view> choices);

}  // namespace refract::bindings
