#pragma once

#include <sys/resource.h>
#include <unistd.h>

#include <cstddef>
#include <fstream>

#include "platform/large_stack.h"

namespace refract {

// While it lives, the process has room for small allocations, but not for the large stack that
// compiling OpenCL C needs.
class ScarceMemory {
 public:
  ScarceMemory() {
    size_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    getrlimit(RLIMIT_AS, &before_);
    const rlimit scarce = {(pages * getpagesize()) + (platform::kLargeStackBytes / 4),
                           before_.rlim_max};
    setrlimit(RLIMIT_AS, &scarce);
  }
  ScarceMemory(const ScarceMemory&) = delete;
  ~ScarceMemory() { setrlimit(RLIMIT_AS, &before_); }

 private:
  rlimit before_ = {};
};

}  // namespace refract
