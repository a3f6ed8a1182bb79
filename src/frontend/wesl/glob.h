#pragma once

#include <string_view>

namespace refract::wesl {

// Whether a pattern of wesl.toml covers the file, or a folder that holds it. In a name, `*` is any
// characters and `?` is one. The name `**` is any number of folders.
bool MatchesGlob(std::string_view pattern, std::string_view path);

}  // namespace refract::wesl
