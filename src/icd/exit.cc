#include "icd/exit.h"

#include <atomic>
#include <bit>
#include <chrono>
#include <cstdint>
#include <thread>
#include <utility>

#include "icd/error.h"
#include "icd/fork.h"
#include "platform/process_life.h"

namespace refract::icd {
namespace {

using runtime::Shutdown;

// These times are in nanoseconds. We wait only so long for a thread to leave the driver, because it
// may be running a kernel that never ends.
constexpr uint64_t kPatience = 10'000'000'000;
// We hold other threads back for this long. The process is usually gone by then; if not, a
// destructor may be waiting to join one of them.
constexpr uint64_t kHoldingTime = 1'000'000'000;

// None of these has a destructor, since they are used after static objects are destroyed.
std::atomic<runtime::Device*> watched_device = nullptr;
std::atomic<int> threads_inside = 0;
std::atomic<uint64_t> hold_until = 0;  // A HostTime, or 0 until exit() begins.
std::atomic<bool> has_compiler = true;
thread_local int activity_depth = 0;
thread_local bool is_exiting_thread = false;

void Nap() { std::this_thread::sleep_for(std::chrono::milliseconds(1)); }

bool MustHoldBack() {
  return hold_until != 0 && !is_exiting_thread && runtime::HostTime() < hold_until;
}

// A thread increments the count before it checks for exit(). So either the thread sees that exit()
// has begun, or exit() sees the thread.
void Enter() {
  for (++threads_inside; MustHoldBack(); ++threads_inside) {
    --threads_inside;
    while (MustHoldBack()) Nap();
  }
}

// Holds the other threads back, and returns whether they have all left the driver.
bool HoldOtherThreads() {
  const bool is_first_time = !std::exchange(is_exiting_thread, true);
  const Pause pause;  // A callback may have called exit().
  // If we have already given up on a thread once, we wait only briefly this time.
  const uint64_t deadline = runtime::HostTime() + (is_first_time ? kPatience : kHoldingTime);
  hold_until = UINT64_MAX;
  while (threads_inside != 0 && runtime::HostTime() < deadline) Nap();
  hold_until = runtime::HostTime() + kHoldingTime;
  return threads_inside == 0;
}

template <Shutdown kWhat>
void BeforeShutdown() {
  if (IsForkedChild() || (kWhat == Shutdown::kCompiler && !has_compiler)) return;
  runtime::Device& device = *watched_device;
  try {
    // Creating an object can leave commands that no queue has waited for.
    if (HoldOtherThreads()) device.Wait(device.Submit());
  } catch (const runtime::DriverError& error) {
    Report("exit", error);
  }
  has_compiler = false;
  device.PrepareForExit(kWhat);
}

// exit() destroys the calling thread's thread_local objects before anything else.
struct MainThreadWatch {
  ~MainThreadWatch() {
    if (watched_device != nullptr && !IsForkedChild()) HoldOtherThreads();
  }
};

void WatchIfMainThread() {
  thread_local bool has_asked = false;
  if (std::exchange(has_asked, true) || !platform::IsMainThread()) return;
  thread_local const MainThreadWatch watch;
}

// Exit handlers cannot be removed. So that they do not pile up, this registers ours at ever longer
// intervals.
void RenewHandler(std::atomic<uint64_t>& occasions) {
  if (std::has_single_bit(++occasions)) platform::AtExit(BeforeShutdown<Shutdown::kCompiler>);
}

}  // namespace

void WatchForExit(runtime::Device& device) {
  watched_device = &device;
  platform::AtExit(BeforeShutdown<Shutdown::kDriver>);
}

void NoteBuild() {
  static std::atomic<uint64_t> builds = 0;
  RenewHandler(builds);
}

void NoteLaunch() {
  static std::atomic<uint64_t> launches = 0;
  RenewHandler(launches);
}

void RequireCompiler() {
  Require(has_compiler, CL_COMPILER_NOT_AVAILABLE,
          "the process is exiting, and the compiler has shut down");
}

Activity::Activity() {
  if (activity_depth++ != 0) return;
  WatchIfMainThread();
  Enter();
}

Activity::~Activity() {
  if (--activity_depth == 0) --threads_inside;
}

Pause::Pause() : depth_(std::exchange(activity_depth, 0)) {
  if (depth_ != 0) --threads_inside;
}

Pause::~Pause() {
  if (depth_ != 0) Enter();
  activity_depth = depth_;
}

}  // namespace refract::icd
