#pragma once

#include <cstddef>
#include <functional>

namespace refract::platform {

// A thread whose stack has the same size on every system. A std::thread gets only 512 KB on macOS,
// which is too little for a deeply nested shader in a debug build. The destructor waits for the
// thread to end.
class Thread {
 public:
  // `work` must not throw. Throws platform::Error if the thread cannot be started.
  explicit Thread(std::function<void()> work, size_t stack_bytes = size_t{8} << 20);
  Thread(const Thread&) = delete;
  Thread& operator=(const Thread&) = delete;
  ~Thread();

 private:
  std::function<void()> work_;
  void* handle_ = nullptr;
};

}  // namespace refract::platform
