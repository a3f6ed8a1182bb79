// How a program starts, and hooks for a library that must survive its process being forked or
// ended. Windows has no fork, and kills all other threads before a library hears of the exit. So
// there the hooks do nothing, and no thread is the main one.
#pragma once

#include <string>
#include <vector>

namespace refract::platform {

// For `main` to call first. Returns the words after the program's name, in UTF-8.
std::vector<std::string> StartProgram(int argc, char** argv);

// Each of the three may be null. They are called on the thread that forks.
void AtFork(void (*before)(), void (*in_parent)(), void (*in_child)());

// Like atexit, for a handler that waits for other threads.
void AtExit(void (*handler)());

// The main thread's thread_local objects are destroyed only when the process exits.
bool IsMainThread();

// Like atexit. If `should_end` then gives true, C's streams are flushed and the process ends with
// its exit status, without running the handlers that were registered before this one. On
// macOS the process always exits in the usual way.
void EndExitEarlyIf(bool (*should_end)());

}  // namespace refract::platform
