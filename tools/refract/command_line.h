// Turns words into commands. Both functions throw a UsageError for words that make no sense.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "tools/refract/commands.h"

namespace refract::tool {

using Command = std::variant<PrintCommand, CheckCommand, CompileCommand, RunCommand, TestCommand,
                             DevicesCommand>;

// Takes the words after the program's name.
Command ParseCommandLine(const std::vector<std::string>& words);

// Takes the words of a test's `options` directive, and gives the flags among them.
FlagNames ApplyFlags(const std::vector<std::string>& words, Options& options);

}  // namespace refract::tool
