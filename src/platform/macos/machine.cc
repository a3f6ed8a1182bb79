#include "platform/machine.h"

#include <sys/sysctl.h>

namespace refract::platform {

// Only a Mac with an Intel processor tells.
std::optional<uint32_t> ProcessorMegahertz() {
  uint64_t hertz = 0;
  size_t size = sizeof hertz;
  if (sysctlbyname("hw.cpufrequency_max", &hertz, &size, nullptr, 0) != 0 || hertz == 0) {
    return std::nullopt;
  }
  return hertz / 1'000'000;
}

}  // namespace refract::platform
