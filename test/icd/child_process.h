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
};

}  // namespace refract::icd
