#include "metal_standin/xcrun.h"

#include <optional>
#include <string>

#include "base/concat.h"
#include "platform/files.h"
#include "platform/process.h"

namespace refract::metal {
namespace {

constexpr double kLimitInSeconds = 120;

// Before 3.0, each system had a dialect of its own.
std::string StandardFlag(uint32_t version) {
  return Concat("-std=", version < 300 ? "macos-" : "", "metal", version / 100, '.',
                version / 10 % 10);
}

}  // namespace

Status CheckWithXcrun(std::string_view msl, const Options& options, Diagnostics& diagnostics) {
  const std::optional<std::string> xcrun = platform::FindProgram("xcrun");
  if (!xcrun) return Status::kOk;
  try {
    // Every Mac has xcrun, but Metal's compiler is a separate download.
    const std::vector<std::string> metal = {*xcrun, "-sdk", "macosx", "metal"};
    const auto run = [&](std::vector<std::string> arguments) {
      arguments.insert(arguments.begin(), metal.begin(), metal.end());
      return platform::RunProcess(arguments, kLimitInSeconds);
    };
    if (!run({"--version"}).succeeded()) return Status::kOk;

    const platform::TemporaryFolder folder;
    const std::string input = folder.PathOf("program.metal");
    platform::ReplaceFile(input, msl);
    const platform::ProcessResult result =
        run({StandardFlag(options.msl_version), "-c", input, "-o", folder.PathOf("program.air")});
    if (result.succeeded()) return Status::kOk;
    return diagnostics.Fatal(DiagnosticCode::kInvalidOutput, {},
                             Concat("xcrun metal ", result.DescribeEnding(), ":\n", result.errors));
  } catch (const platform::Error& error) {
    return diagnostics.Fatal(DiagnosticCode::kUnavailable, {}, error.what());
  }
}

}  // namespace refract::metal
