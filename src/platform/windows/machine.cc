#include "platform/machine.h"

#include <bit>

#include "platform/process.h"
#include "platform/windows/system.h"

namespace refract::platform {

size_t SizeOfPage() {
  SYSTEM_INFO system = {};
  GetSystemInfo(&system);
  return system.dwPageSize;
}

size_t SizeOfPhysicalMemory() {
  MEMORYSTATUSEX memory = {.dwLength = sizeof(MEMORYSTATUSEX)};
  GlobalMemoryStatusEx(&memory);
  return memory.ullTotalPhys;
}

std::shared_ptr<void> AllocateAt(uintptr_t address, size_t size) {
  void* const start =
      VirtualAlloc(std::bit_cast<void*>(address), size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
  if (start == nullptr) return nullptr;
  return {start, [](void* old) { VirtualFree(old, 0, MEM_RELEASE); }};
}

std::optional<uint32_t> ProcessorMegahertz() {
  DWORD megahertz = 0;
  DWORD size = sizeof megahertz;
  if (RegGetValueW(HKEY_LOCAL_MACHINE, LR"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)",
                   L"~MHz", RRF_RT_REG_DWORD, nullptr, &megahertz, &size) != ERROR_SUCCESS) {
    return std::nullopt;
  }
  return megahertz;
}

std::string FolderOfCaches() { return GetEnvironmentVariable("LOCALAPPDATA").value_or(""); }

}  // namespace refract::platform
