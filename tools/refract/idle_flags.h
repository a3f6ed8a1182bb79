// Finds the flags that can have no effect, so that none is ignored in silence. One list of flags
// may serve many inputs, so a flag is idle only if no input has a use for it.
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

// `flags` are the names of those that were given, and `options` is what they made. Gives a message
// for each that is idle.
std::vector<std::string> FindIdleFlags(std::span<const std::string> flags, const Options& options,
                                       std::span<const Use> uses);

// Words the message for one idle flag.
std::string NoEffect(std::string_view flag, std::string_view reason);

// -w hides them. -Werror leaves them warnings, since they say nothing against the source.
std::vector<Diagnostic> AsWarnings(std::span<const std::string> messages, const Options& options);
void PrintWarnings(std::span<const Diagnostic> warnings);

}  // namespace refract::tool
