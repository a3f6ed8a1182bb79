#include "icd/fork.h"

#include "icd/error.h"
#include "platform/process_life.h"

namespace refract::icd {
namespace {

// This needs no lock, because it is set while the child has only one thread.
bool is_forked_child = false;

}  // namespace

void WatchForForks() {
  platform::AtFork(nullptr, nullptr, [] { is_forked_child = true; });
  // In a child, the exit handlers of NVIDIA's driver tear down the state that the parent is using,
  // and Mesa's wait for the threads of its shader cache, which the child does not have. A single
  // library's handlers cannot be removed, so the child ends before it reaches them.
  platform::EndExitEarlyIf(IsForkedChild);
}

bool IsForkedChild() { return is_forked_child; }

bool RunsInForkedChild(std::string_view call) {
  if (call.starts_with("clGet")) return true;
  // The objects and the pending commands are the parent's, so there is nothing to free or wait for.
  const bool tidies_up = call.starts_with("clRetain") || call.starts_with("clRelease") ||
                         call == "clFlush" || call == "clFinish";
  Require(tidies_up, CL_OUT_OF_RESOURCES,
          "this process was forked after the device was opened, so it cannot use the device");
  return false;
}

}  // namespace refract::icd
