#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "platform/error.h"

namespace refract::platform {

struct ProcessResult {
  enum class Ending : uint8_t { kExited, kCrashed, kTimedOut };

  Ending ending = Ending::kExited;
  int code = 0;  // The exit status, or the signal that ended a crash.
  std::string output;
  std::string errors;

  bool succeeded() const { return ending == Ending::kExited && code == 0; }
  // Such as "exited with status 1" or "crashed (Segmentation fault)".
  std::string DescribeEnding() const;
};

// Runs the program that `command` starts with, with no shell and an empty standard input, and kills
// it if it outlasts the limit or this process. A name with no slash is looked for on the PATH.
// Throws platform::Error if it cannot be started.
ProcessResult RunProcess(const std::vector<std::string>& command, double limit_in_seconds);

// The path of the program of that name on the PATH.
std::optional<std::string> FindProgram(const std::string& name);

std::optional<std::string> GetEnvironmentVariable(const char* name);

}  // namespace refract::platform
