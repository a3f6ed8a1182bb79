// `refract devices`, `--help` and `--version`.

#include "base/concat.h"
#include "host/build.h"
#include "platform/files.h"
#include "runtime/drivers/drivers.h"
#include "tools/refract/commands.h"

namespace refract::tool {
namespace {

std::string Describe(const runtime::DeviceInfo& device) {
  const runtime::Limits& limits = device.limits;
  return Concat(device.name, "\n  features: ", host::ListFeatures(device.features),
                "\n  limits: ", limits.workgroup_invocations, " invocations and ",
                limits.workgroup_memory >> 10, " KiB in a workgroup, ", limits.buffer_size >> 20,
                " MiB in a buffer\n");
}

}  // namespace

int Execute(const DevicesCommand& /*command*/) {
  bool found = false;
  for (const runtime::Driver& driver : runtime::Drivers()) {
    std::string text;
    try {
      for (const std::string& name : driver.list_devices()) {
        Append(text, driver.name, ": ", Describe(driver.open({name})->info()));
        found = true;
      }
      if (text.empty()) throw runtime::DriverError("no device was found");
    } catch (const runtime::DriverError& error) {
      Append(text, driver.name, ": unavailable: ", error.what(), '\n');
    }
    platform::WriteStandardOutput(text);
  }
  return found ? kSuccess : kDriverFailed;
}

int Execute(const PrintCommand& command) {
  platform::WriteStandardOutput(command.text);
  return kSuccess;
}

}  // namespace refract::tool
