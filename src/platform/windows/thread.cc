#include "platform/thread.h"

#include <utility>

#include "platform/windows/system.h"

namespace refract::platform {
namespace {

DWORD WINAPI Start(void* work) {
  (*static_cast<std::function<void()>*>(work))();
  return 0;
}

}  // namespace

Thread::Thread(std::function<void()> work, size_t stack_bytes)
    : work_(std::move(work)),
      handle_(CreateThread(nullptr, stack_bytes, Start, &work_, STACK_SIZE_PARAM_IS_A_RESERVATION,
                           nullptr)) {
  if (handle_ == nullptr) FailInSystem("start", "a thread");
}

Thread::~Thread() {
  WaitForSingleObject(handle_, INFINITE);
  CloseHandle(handle_);
}

}  // namespace refract::platform
