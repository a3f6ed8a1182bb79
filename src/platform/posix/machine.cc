#include "platform/machine.h"

#include <unistd.h>

namespace refract::platform {

size_t SizeOfPage() { return sysconf(_SC_PAGESIZE); }

size_t SizeOfPhysicalMemory() { return sysconf(_SC_PHYS_PAGES) * SizeOfPage(); }

}  // namespace refract::platform
