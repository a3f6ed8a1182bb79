// Finds idle flags, which are those that can have no effect, so that none is silently ignored. One
// list of flags may serve many inputs, so a flag is idle only if it affects none of them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/source_file.h"
#include "refract/diagnostic.h"
#include "refract/options.h"

namespace refract::tool {

// One thing that a command does with one source.
struct Use {
  const host::SourceFile* file = nullptr;
  std::optional<Target> target;  // Absent if it is only checked.
};

// Returns a message for each idle flag. `flags` are the names of the flags that were given, and
// `options` is the result of applying them.
std::vector<std::string> FindIdleFlags(std::span<const std::string> flags, const Options& options,
                                       std::span<const Use> uses);

// Returns the message for one idle flag.
std::string NoEffect(std::string_view flag, std::string_view reason);

// Turns the messages into warnings. -w hides them, but -Werror does not make them errors, because
// they are not about the source.
std::vector<Diagnostic> AsWarnings(std::span<const std::string> messages, const Options& options);
void PrintWarnings(std::span<const Diagnostic> warnings);

}  // namespace refract::tool
