// How failures become messages and exit statuses.
#pragma once

#include <functional>
#include <string>

#include "refract/compiler.h"

namespace refract::tool {

// Appends the result's diagnostics to `messages`, and gives the exit status that they call for.
int Report(const Result& result, std::string& messages);

// Gives what `action` gives. If that throws, the error goes to `messages` and decides the status.
int ReportErrors(std::string& messages, const std::function<int()>& action);

}  // namespace refract::tool
