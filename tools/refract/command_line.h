// Parses command-line arguments into commands. Both functions throw a UsageError for invalid ones.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "tools/refract/commands.h"

namespace refract::tool {

using Command = std::variant<PrintCommand, CheckCommand, CompileCommand, RunCommand, TestCommand,
                             DevicesCommand>;

// Takes the words after the program's name. Their flags are applied on top of `defaults`.
Command ParseCommandLine(const std::vector<std::string>& words, const Options& defaults = {});

// Applies the words of a test's `options` directive to `options`, and returns the flags' names.
FlagNames ApplyFlags(const std::vector<std::string>& words, Options& options);

}  // namespace refract::tool
