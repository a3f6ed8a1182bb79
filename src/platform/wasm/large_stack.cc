#include "platform/large_stack.h"

namespace refract::platform {

// WebAssembly cannot change stacks. The engine checks the depth of its own, and traps.
void RunOnLargeStack(const std::function<void()>& work) { work(); }

}  // namespace refract::platform
