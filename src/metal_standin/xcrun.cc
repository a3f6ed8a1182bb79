#include "metal_standin/xcrun.h"

#include <string>
#include <vector>

#include "base/concat.h"
#include "platform/files.h"
#include "platform/process.h"

namespace refract::metal {
namespace {

constexpr double kLimitInSeconds = 120;

struct Sdk {
  const char* name;
  const char* dialect;  // Before MSL 3.0, the value of -std starts with the platform.
};

// SDKROOT holds a name, such as "iphoneos", or a path that ends as in "iPhoneOS17.2.sdk".
Sdk ChooseSdk(MetalPlatform named) {
  const std::string root = platform::GetEnvironmentVariable("SDKROOT").value_or("");
  const bool root_is_ios = root.starts_with("iphone") || root.find("/iPhone") != std::string::npos;
  const bool is_ios = named == MetalPlatform::kUnnamed ? root_is_ios : named == MetalPlatform::kIos;
  return is_ios ? Sdk{"iphoneos", "ios-"} : Sdk{"macosx", "macos-"};
}

std::string StandardFlag(Sdk sdk, uint32_t version) {
  return Concat("-std=", version < 300 ? sdk.dialect : "", "metal", version / 100, '.',
                version / 10 % 10);
}

}  // namespace

std::optional<Status> CheckWithXcrun(std::string_view msl, const Options& options,
                                     Diagnostics& diagnostics) {
  const std::optional<std::string> xcrun = platform::FindProgram("xcrun");
  if (!xcrun) return std::nullopt;
  try {
    const Sdk sdk = ChooseSdk(options.metal_platform);
    const auto run = [&](std::vector<std::string> command) {
      command.insert(command.begin(), {*xcrun, "-sdk", sdk.name});
      return platform::RunProcess(command, kLimitInSeconds);
    };
    // Every Mac has xcrun, but Metal's compiler is a separate download.
    if (!run({"metal", "--version"}).succeeded()) return std::nullopt;

    const platform::TemporaryFolder folder;
    const std::string text = folder.PathOf("program.metal");
    const std::string object = folder.PathOf("program.air");
    platform::ReplaceFile(text, msl);
    const std::vector<std::string> steps[] = {
        {"metal", StandardFlag(sdk, options.msl_version), "-c", text, "-o", object},
        {"metallib", object, "-o", folder.PathOf("program.metallib")}};
    for (const std::vector<std::string>& step : steps) {
      const platform::ProcessResult result = run(step);
      if (result.succeeded()) continue;
      return diagnostics.Fatal(
          DiagnosticCode::kInvalidOutput, {},
          Concat("xcrun ", step.front(), ' ', result.DescribeEnding(), ":\n", result.errors));
    }
    return Status::kOk;
  } catch (const platform::Error& error) {
    return diagnostics.Fatal(DiagnosticCode::kUnavailable, {}, error.what());
  }
}

}  // namespace refract::metal
