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
  int code = 0;  // The exit status, or after a crash the signal's or exception's number.
  std::string output;
  std::string errors;

  bool succeeded() const { return ending == Ending::kExited && code == 0; }
  // Such as "exited with status 1" or "crashed (Segmentation fault)".
  std::string DescribeEnding() const;
};

// Runs `command` (a program and its arguments) with no shell and an empty standard input. The child
// is killed if it exceeds the time limit or, except on macOS, if this process ends. A name with no
// slash is looked up on the PATH. Throws platform::Error if the program cannot be started.
ProcessResult RunProcess(const std::vector<std::string>& command, double limit_in_seconds);

// Returns the path of the named program, if it is on the PATH.
std::optional<std::string> FindProgram(const std::string& name);

std::optional<std::string> GetEnvironmentVariable(const char* name);

}  // namespace refract::platform
