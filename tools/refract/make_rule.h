#pragma once

#include <string>
#include <vector>

namespace refract::tool {

// The contents of a depfile, with a line for each file that was read. Throws a UsageError for a
// name that Make and Ninja have no way to spell.
std::string MakeRule(const std::string& target, const std::vector<std::string>& sources,
                     const std::vector<std::string>& headers);

// Make silently misreads `=` in a rule's first two names and `%` in its target, and Ninja would
// misread their escapes. So they stand as they are, with this warning. Empty for other names.
std::string MakeRuleWarning(const std::string& target, const std::string& first_source);

}  // namespace refract::tool
