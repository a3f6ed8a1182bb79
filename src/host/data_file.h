// Reads the file of an input such as "@values.csv", and detects its format.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "host/layout.h"
#include "host/numpy_array.h"
#include "host/value_list.h"

namespace refract::host {

// Returns the FILE of "@FILE", "raw:@FILE" or "texture:...:@FILE", and nothing for any other input.
std::optional<std::string> FileOfInput(std::string_view input);

inline bool IsFileInput(std::string_view input) {
  return input.starts_with('@') || input.starts_with("raw:@");
}

// The string alternative holds raw bytes.
using DataFile = std::variant<std::string, ValueList, NumpyArray>;

// Reads "@FILE" or "raw:@FILE" for memory with the given layout. A relative FILE is looked for in
// `folder`. Throws a UsageError that names the file.
DataFile ReadDataFile(std::string_view input, const std::string& folder, const Layout& layout);

}  // namespace refract::host
