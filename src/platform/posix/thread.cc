#include "platform/thread.h"

#include <pthread.h>

#include <bit>
#include <utility>

#include "platform/error.h"

namespace refract::platform {

Thread::Thread(std::function<void()> work, size_t stack_bytes) : work_(std::move(work)) {
  const auto start = [](void* self) -> void* {
    static_cast<Thread*>(self)->work_();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  pthread_t thread = {};
  const int code = pthread_create(&thread, &attributes, start, this);
  pthread_attr_destroy(&attributes);
  if (code != 0) Fail("start", "a thread", code);
  handle_ = std::bit_cast<void*>(thread);
}

Thread::~Thread() { pthread_join(std::bit_cast<pthread_t>(handle_), nullptr); }

}  // namespace refract::platform
