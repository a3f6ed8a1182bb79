#include "platform/process_life.h"

#include <pthread.h>

namespace refract::platform {

bool IsMainThread() { return pthread_main_np() == 1; }

// macOS does not tell a handler the exit status, and ending early would lose it.
void EndExitEarlyIf(bool (* /*should_end*/)()) {}

}  // namespace refract::platform
