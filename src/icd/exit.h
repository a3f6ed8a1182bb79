// Keeps the process from crashing during exit().
//
// exit() runs the handlers and static destructors of every library, the latest registered first,
// while other threads go on. So the Vulkan driver and the compilers can shut down under a thread
// that is inside them, or before a destructor of the application calls us. We step in three times:
//
//   As the main thread ends         Other threads are held back from entering the driver.
//   Before the compilers shut down  The same, and from then on nothing is compiled.
//   Before the Vulkan driver does   The same, and from then on a GPU is not called.
#pragma once

#include "runtime/device.h"

namespace refract::icd {

// Call this as soon as the device is open. Our exit handler then runs just before the Vulkan
// driver's.
void WatchForExit(runtime::Device& device);

// A compiler registers exit handlers while it works, and ours must run before those. So we register
// ours again after each compile, and after a launch, since the device's driver compiles then.
void NoteBuild();
void NoteLaunch();

// Fails if the compilers have shut down.
void RequireCompiler();

// Marks this thread as inside the driver, so that exit() waits for it. If exit() has begun on
// another thread, the constructor holds this one back.
class Activity {
 public:
  Activity();
  Activity(const Activity&) = delete;
  Activity& operator=(const Activity&) = delete;
  ~Activity();
};

// Suspends this thread's Activity, if it has one. The destructor can block just as Activity's
// constructor does, so the thread must hold no lock at that point.
class Pause {
 public:
  Pause();
  Pause(const Pause&) = delete;
  Pause& operator=(const Pause&) = delete;
  ~Pause();

 private:
  int depth_;
};

}  // namespace refract::icd
