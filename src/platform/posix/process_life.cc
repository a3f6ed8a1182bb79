#include "platform/process_life.h"

#include <pthread.h>

namespace refract::platform {

void AtFork(void (*before)(), void (*in_parent)(), void (*in_child)()) {
  pthread_atfork(before, in_parent, in_child);
}

}  // namespace refract::platform
