// Our paths are strings of UTF-8. Convert them only with these two functions, because on Windows
// std::filesystem::path would take a string to be in the user's code page.
#pragma once

#include <filesystem>
#include <string>

namespace refract::platform {

std::filesystem::path NativePath(const std::string& path);

// The result has forward slashes on every system.
std::string TextOf(const std::filesystem::path& path);

}  // namespace refract::platform
