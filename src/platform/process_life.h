// Hooks for a library that must survive its process being forked or ended.
#pragma once

namespace refract::platform {

// Each of the three may be null. They are called on the thread that forks.
void AtFork(void (*before)(), void (*in_parent)(), void (*in_child)());

// The main thread's thread_local objects are destroyed only when the process exits.
bool IsMainThread();

// Like atexit. If `should_end` then gives true, C's streams are flushed and the process ends with
// its exit status, without running the handlers that were registered before this one. On
// macOS the process always exits in the usual way.
void EndExitEarlyIf(bool (*should_end)());

}  // namespace refract::platform
