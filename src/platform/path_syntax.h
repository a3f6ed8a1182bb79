// How this system spells a path. Nothing here touches a disk.
#pragma once

#include <string_view>

namespace refract::platform {

// The characters that separate the names in a path.
std::string_view PathSeparators();

// Returns the part that comes before the names: "/", or on Windows also "C:/", or the "//" before a
// server's name. It is empty if the path is relative.
std::string_view RootOf(std::string_view path);

}  // namespace refract::platform
