#pragma once

#include <string>
#include <vector>

namespace refract::tool {

// The contents of a depfile, with a line for each file that was read. Throws a UsageError for a
// name that Make and Ninja have no way to spell.
std::string MakeRule(const std::string& target, const std::vector<std::string>& sources,
                     const std::vector<std::string>& headers);

}  // namespace refract::tool
