#pragma once

#include <string>
#include <vector>

namespace refract::tool {

// The contents of a depfile, with a line for each file that was read. Throws a UsageError for a
// name that Make and Ninja have no way to spell.
std::string MakeRule(const std::string& target, const std::vector<std::string>& sources,
                     const std::vector<std::string>& headers);

// Make silently misreads `=` in a rule's first two names and `%` in its target, but Ninja would
// misread them if they were escaped. So MakeRule leaves them unescaped, and this returns a warning
// about them. It returns "" for other names.
std::string MakeRuleWarning(const std::string& target, const std::string& first_source);

}  // namespace refract::tool
