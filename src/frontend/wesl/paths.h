// Works on the spelling of file paths, and touches no disk. A compile handles dozens of paths, and
// with std::filesystem::path that took longer than compiling a small shader.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace refract::wesl {

// Returns the names in a path, without any ".".
std::vector<std::string_view> NamesOf(std::string_view path);

// Joins the paths, and drops every "." and needless separator. The current folder is "". If `path`
// is absolute, `folder` is ignored.
std::string JoinPaths(std::string_view folder, std::string_view path);

// Also resolves "..". That is wrong on a disk, where it may follow a link.
std::string NormalizePath(std::string_view path);

// Drops the last name. Returns nothing if there is none, or if it is "..".
std::optional<std::string> LexicalParent(std::string_view path);

// Returns the names that lead down from `outer` to `inner`, if it is inside.
std::optional<std::vector<std::string>> LexicalDescent(std::string_view outer,
                                                       std::string_view inner);

}  // namespace refract::wesl
