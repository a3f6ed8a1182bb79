// How failures become messages and exit statuses.
#pragma once

#include <functional>
#include <string>

#include "refract/compiler.h"

namespace refract::tool {

// Appends the result's diagnostics to `messages`, and gives the exit status that they call for.
int Report(const Result& result, std::string& messages);

// Returns the result of `action`. If that throws, this appends the error to `messages` and returns
// the matching exit status.
int ReportErrors(std::string& messages, const std::function<int()>& action);

}  // namespace refract::tool
