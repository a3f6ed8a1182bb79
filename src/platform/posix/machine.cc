#include "platform/machine.h"

#include <sys/mman.h>
#include <unistd.h>

#include <bit>

#include "platform/files.h"
#include "platform/process.h"

namespace refract::platform {

size_t SizeOfPage() { return sysconf(_SC_PAGESIZE); }

size_t SizeOfPhysicalMemory() { return sysconf(_SC_PHYS_PAGES) * SizeOfPage(); }

std::shared_ptr<void> AllocateAt(uintptr_t address, size_t size) {
  const size_t before = address % SizeOfPage();
  const size_t length = before + size;
  auto* const wanted = std::bit_cast<void*>(address - before);
  // Neither form replaces other memory. But Linux may pass over a free address that is only a hint,
  // in order to align a large mapping.
#ifdef __linux__
  constexpr int kFlags = MAP_PRIVATE | MAP_ANON | MAP_NORESERVE | MAP_FIXED_NOREPLACE;
#else
  constexpr int kFlags = MAP_PRIVATE | MAP_ANON;
#endif
  void* const start = mmap(wanted, length, PROT_READ | PROT_WRITE, kFlags, -1, 0);
  if (start == MAP_FAILED) return nullptr;
  const std::shared_ptr<void> memory(start, [length](void* old) { munmap(old, length); });
  return start == wanted ? memory : nullptr;
}

std::string FolderOfCaches() {
  std::string chosen = GetEnvironmentVariable("XDG_CACHE_HOME").value_or("");
  if (!chosen.empty()) return chosen;
  const std::string home = GetEnvironmentVariable("HOME").value_or("");
  return home.empty() ? "" : JoinPath(home, ".cache");
}

}  // namespace refract::platform
