#pragma once

namespace refract::platform {

// From now on, a crash of this process prints `message` and exits with `status`. It is for a
// program that is about to run code other than its own; a library must not call it.
void ExitOnCrash(const char* message, int status);

}  // namespace refract::platform
