#include "platform/process_life.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

namespace refract::platform {

bool IsMainThread() { return gettid() == getpid(); }

void EndExitEarlyIf(bool (*should_end)()) {
  const auto handler = [](int status, void* condition) {
    if (!reinterpret_cast<bool (*)()>(condition)()) return;
    std::fflush(nullptr);
    _exit(status);
  };
  on_exit(handler, reinterpret_cast<void*>(should_end));
}

}  // namespace refract::platform
