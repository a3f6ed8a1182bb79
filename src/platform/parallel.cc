#include "platform/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <list>
#include <thread>

#include "platform/thread.h"

namespace refract::platform {

void ParallelFor(size_t count, unsigned jobs, const std::function<void(size_t)>& work) {
  std::atomic<size_t> next = 0;
  std::atomic<bool> has_failed = false;
  std::exception_ptr failure;
  const auto take_turns = [&] {
    try {
      for (size_t index = next++; index < count; index = next++) work(index);
    } catch (...) {
      next = count;
      if (!has_failed.exchange(true)) failure = std::current_exception();
    }
  };

  if (jobs == 0 && count > 1) jobs = std::thread::hardware_concurrency();
  std::list<Thread> helpers;
  while (helpers.size() + 1 < std::min<size_t>(jobs, count)) helpers.emplace_back(take_turns);
  take_turns();
  helpers.clear();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace refract::platform
