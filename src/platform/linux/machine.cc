#include "platform/machine.h"

#include <cstdlib>
#include <fstream>
#include <string>

namespace refract::platform {

std::optional<uint32_t> ProcessorMegahertz() {
  std::string line;
  std::ifstream highest("/sys/devices/system/cpu/cpu0/cpufreq/cpuinfo_max_freq");
  if (std::getline(highest, line)) return std::strtoul(line.c_str(), nullptr, 10) / 1000;
  // A virtual machine has no such file.
  for (std::ifstream description("/proc/cpuinfo"); std::getline(description, line);) {
    if (line.starts_with("cpu MHz")) return std::strtoul(&line[line.find(':') + 1], nullptr, 10);
  }
  return std::nullopt;
}

}  // namespace refract::platform
