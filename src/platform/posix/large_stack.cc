#include "platform/large_stack.h"

#include <sys/mman.h>

#include <exception>
#include <memory>
#include <new>

#include "platform/posix/stack_switch.h"

namespace refract::platform {
namespace {

constexpr size_t kGuardBytes = size_t{1} << 20;
constexpr size_t kMappedBytes = kGuardBytes + kLargeStackBytes;

struct Unmap {
  void operator()(char* memory) const { munmap(memory, kMappedBytes); }
};

std::unique_ptr<char, Unmap> MapStack() {
  void* memory = mmap(nullptr, kMappedBytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  mprotect(memory, kGuardBytes, PROT_NONE);
  return std::unique_ptr<char, Unmap>(static_cast<char*>(memory));
}

}  // namespace

void RunOnLargeStack(const std::function<void()>& work) {
  const std::unique_ptr<char, Unmap> memory = MapStack();
  std::exception_ptr failure;
  CallOnStack({memory.get() + kGuardBytes, kLargeStackBytes}, [&] {
    try {
      work();
    } catch (...) {
      failure = std::current_exception();
    }
  });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace refract::platform
