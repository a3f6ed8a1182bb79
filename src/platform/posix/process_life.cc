#include "platform/process_life.h"

#include <pthread.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

namespace refract::platform {

void AtFork(void (*before)(), void (*in_parent)(), void (*in_child)()) {
  pthread_atfork(before, in_parent, in_child);
}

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
