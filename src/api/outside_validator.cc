#include "api/outside_validator.h"

#include <optional>

#include "base/concat.h"
#include "platform/files.h"
#include "platform/process.h"

namespace refract {

Status RunOutsideValidator(const OutsideValidator& validator, std::string_view code,
                           std::span<const std::vector<std::string>> runs,
                           Diagnostics& diagnostics) {
  constexpr double kLimitInSeconds = 120;
  const std::optional<std::string> program = platform::FindProgram(std::string(validator.program));
  if (!program) {
    return diagnostics.Fatal(DiagnosticCode::kUnavailable, {},
                             Concat("validating ", validator.language, " needs '",
                                    validator.program, "', which is not on the PATH"));
  }
  try {
    const platform::TemporaryFolder folder;
    const std::string path = folder.PathOf(Concat("output", validator.extension));
    platform::ReplaceFile(path, code);
    for (std::vector<std::string> command : runs) {
      command.insert(command.begin(), *program);
      command.push_back(path);
      const platform::ProcessResult result = platform::RunProcess(command, kLimitInSeconds);
      if (result.succeeded()) continue;
      return diagnostics.Fatal(DiagnosticCode::kInvalidOutput, {},
                               Concat(validator.program, ' ', result.DescribeEnding(), ":\n",
                                      result.output, result.errors));
    }
    return Status::kOk;
  } catch (const platform::Error& error) {
    return diagnostics.Fatal(DiagnosticCode::kUnavailable, {}, error.what());
  }
}

}  // namespace refract
