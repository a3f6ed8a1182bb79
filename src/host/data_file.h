// The file of an input such as "@values.csv", read as what it is.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "host/layout.h"
#include "host/numpy_array.h"
#include "host/value_list.h"

namespace refract::host {

// The FILE of "@FILE", "raw:@FILE" or "texture:...:@FILE". Nothing for any other input.
std::optional<std::string> FileOfInput(std::string_view input);

inline bool IsFileInput(std::string_view input) {
  return input.starts_with('@') || input.starts_with("raw:@");
}

// A string is raw bytes.
using DataFile = std::variant<std::string, ValueList, NumpyArray>;

// Reads "@FILE" or "raw:@FILE" for memory of that layout. A relative FILE is looked for in
// `folder`. Throws a UsageError that names the file.
DataFile ReadDataFile(std::string_view input, const std::string& folder, const Layout& layout);

}  // namespace refract::host
