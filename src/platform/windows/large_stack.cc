#include "platform/large_stack.h"

#include <exception>
#include <new>

#include "platform/windows/system.h"

namespace refract::platform {
namespace {

struct Call {
  const std::function<void()>& work;
  void* caller;
  std::exception_ptr failure;
};

// A fiber that returns ends its thread, so this one switches back instead.
void WINAPI Enter(void* context) {
  Call& call = *static_cast<Call*>(context);
  try {
    call.work();
  } catch (...) {
    call.failure = std::current_exception();
  }
  SwitchToFiber(call.caller);
}

}  // namespace

// A fiber is the way that Windows offers to change stacks on one thread.
void RunOnLargeStack(const std::function<void()>& work) {
  const bool was_fiber = IsThreadAFiber() != 0;
  Call call = {work, was_fiber ? GetCurrentFiber()
                               : ConvertThreadToFiberEx(nullptr, FIBER_FLAG_FLOAT_SWITCH)};
  if (call.caller == nullptr) throw std::bad_alloc();
  void* const fiber = CreateFiberEx(0, kLargeStackBytes, FIBER_FLAG_FLOAT_SWITCH, Enter, &call);
  if (fiber != nullptr) {
    SwitchToFiber(fiber);
    DeleteFiber(fiber);
  }
  if (!was_fiber) ConvertFiberToThread();
  if (fiber == nullptr) throw std::bad_alloc();
  if (call.failure) std::rethrow_exception(call.failure);
}

}  // namespace refract::platform
