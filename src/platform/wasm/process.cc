// WebAssembly has no environment, and no other programs.
#include "platform/process.h"

namespace refract::platform {

std::string ProcessResult::DescribeEnding() const { return "did not start"; }

ProcessResult RunProcess(const std::vector<std::string>& command, double /*limit_in_seconds*/) {
  Fail("run", command.front(), ENOSYS);
}

std::optional<std::string> FindProgram(const std::string& /*name*/) { return std::nullopt; }

std::optional<std::string> GetEnvironmentVariable(const char* /*name*/) { return std::nullopt; }

}  // namespace refract::platform
