#include "platform/machine.h"

#include <unistd.h>

#include "platform/files.h"
#include "platform/process.h"

namespace refract::platform {

size_t SizeOfPage() { return sysconf(_SC_PAGESIZE); }

size_t SizeOfPhysicalMemory() { return sysconf(_SC_PHYS_PAGES) * SizeOfPage(); }

std::string FolderOfCaches() {
  std::string chosen = GetEnvironmentVariable("XDG_CACHE_HOME").value_or("");
  if (!chosen.empty()) return chosen;
  const std::string home = GetEnvironmentVariable("HOME").value_or("");
  return home.empty() ? "" : JoinPath(home, ".cache");
}

}  // namespace refract::platform
