// Keeps the process alive through exit().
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

// Call it as soon as the device is open, so that our handler runs just before its driver's.
void WatchForExit(runtime::Device& device);

// A compiler registers its handlers when it first needs them, so ours must be registered again
// after it has worked. A device's driver compiles during a launch.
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

// Suspends this thread's Activity, if it has one. The destructor can block as that constructor
// does, so no lock may be held then.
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
