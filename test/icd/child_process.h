// For tests that need a process of their own, since the driver opens its device only once.
#pragma once

#include <string>
#include <vector>

#include "application.h"
#include "platform/process.h"

namespace refract::icd {

class Processes : public DriverTest {
 protected:
  // Runs a test of DISABLED_Child in a new process, with those environment variables.
  static platform::ProcessResult RunChild(const std::string& test,
                                          std::vector<std::string> variables = {});
  // The variables that select the forwarding driver.
  static std::vector<std::string> WithQuirks(const std::string& quirks);
  // The forwarding driver needs lavapipe, which a machine with a GPU may lack.
  static bool CanForward();
  // The variables for the machine's own device, and then for a forwarded GPU if there can be one.
  static std::vector<std::vector<std::string>> Devices();
};

}  // namespace refract::icd
