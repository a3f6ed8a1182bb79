#include "child_process.h"

#include <utility>

#include "platform/dynamic_library.h"
#include "platform/error.h"

namespace refract::icd {

platform::ProcessResult Processes::RunChild(const std::string& test,
                                            std::vector<std::string> variables) {
  std::vector<std::string> command = std::move(variables);
  command.insert(command.begin(), "env");
  command.insert(command.end(), {platform::PathOfThisBinary(), "--gtest_also_run_disabled_tests",
                                 "--gtest_filter=DISABLED_Child." + test});
  platform::ProcessResult result = platform::RunProcess(command, 60);
  EXPECT_TRUE(result.succeeded()) << result.DescribeEnding() << result.output << result.errors;
  EXPECT_THAT(result.output, testing::HasSubstr("[  PASSED  ] 1 test"));
  return result;
}

std::vector<std::string> Processes::WithQuirks(const std::string& quirks) {
  const std::string manifest = MANIFEST_FOLDER "/forwarding_driver.json";
  return {"VK_DRIVER_FILES=" + manifest, "VK_ICD_FILENAMES=" + manifest, "QUIRKS=" + quirks};
}

bool Processes::CanForward() {
  try {
    const platform::DynamicLibrary lavapipe("libvulkan_lvp.so");
    return true;
  } catch (const platform::Error&) {
    return false;
  }
}

std::vector<std::vector<std::string>> Processes::Devices() {
  std::vector<std::vector<std::string>> devices(1);
  if (CanForward()) devices.push_back(WithQuirks("discrete"));
  return devices;
}

}  // namespace refract::icd
