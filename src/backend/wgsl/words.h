// Edits to printed WGSL, word by word. Each replaces a word everywhere by one that is not in use,
// so every name still refers to the same declaration.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace refract::wgsl_writer {

struct HostName {
  std::string_view printed;
  std::string_view wanted;
};

// The printer changes every name that could hide one of WGSL's own, such as `step`. This changes
// such a name back if the code turned out not to use WGSL's. Returns what each is now called.
std::vector<std::string> RestoreNames(std::span<const HostName> names, std::string& code);

// Removes comments and spaces, and gives the shortest names to the words that are used most.
std::string Minify(std::string_view code, std::span<const std::string> kept_names);

}  // namespace refract::wgsl_writer
