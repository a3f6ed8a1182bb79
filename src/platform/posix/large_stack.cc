#include "platform/large_stack.h"

#include <sys/mman.h>
#include <ucontext.h>

#include <cstdint>
#include <exception>
#include <memory>
#include <new>

// AddressSanitizer must be told when the stack changes. These weak functions are null in a program
// that is built without it.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" [[gnu::weak, gnu::visibility("default")]] void __sanitizer_start_switch_fiber(
    void** saved, const void* bottom, size_t size);
extern "C" [[gnu::weak, gnu::visibility("default")]] void __sanitizer_finish_switch_fiber(
    void* saved, const void** old_bottom, size_t* old_size);
// NOLINTEND(readability-identifier-naming)

namespace refract::platform {
namespace {

constexpr size_t kGuardBytes = size_t{1} << 20;
constexpr size_t kMappedBytes = kGuardBytes + kLargeStackBytes;

struct Unmap {
  void operator()(char* memory) const { munmap(memory, kMappedBytes); }
};

std::unique_ptr<char, Unmap> MapStack() {
  void* memory = mmap(nullptr, kMappedBytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  mprotect(memory, kGuardBytes, PROT_NONE);
  // Zeroing a huge page would noticeably slow down a small compile.
  madvise(memory, kMappedBytes, MADV_NOHUGEPAGE);
  return std::unique_ptr<char, Unmap>(static_cast<char*>(memory));
}

struct Call {
  const std::function<void()>& work;
  std::exception_ptr failure;
};

// makecontext passes only ints, so the Call's address comes in halves.
void Enter(uint32_t high, uint32_t low) {
  Call& call = *reinterpret_cast<Call*>((uint64_t{high} << 32) | low);
  const bool sanitized = __sanitizer_start_switch_fiber != nullptr;
  const void* callers_bottom = nullptr;
  size_t callers_size = 0;
  if (sanitized) __sanitizer_finish_switch_fiber(nullptr, &callers_bottom, &callers_size);
  try {
    call.work();
  } catch (...) {
    call.failure = std::current_exception();
  }
  if (sanitized) __sanitizer_start_switch_fiber(nullptr, callers_bottom, callers_size);
}

// Does what swapcontext does. We avoid swapcontext because AddressSanitizer prints a warning about
// it.
void Switch(ucontext_t& from, const ucontext_t& to) {
  volatile bool is_back = false;
  getcontext(&from);
  if (is_back) return;
  is_back = true;
  setcontext(&to);
}

}  // namespace

void RunOnLargeStack(const std::function<void()>& work) {
  const std::unique_ptr<char, Unmap> memory = MapStack();
  Call call = {work};
  ucontext_t caller;
  ucontext_t callee;
  getcontext(&callee);
  callee.uc_stack = {.ss_sp = memory.get() + kGuardBytes, .ss_size = kLargeStackBytes};
  callee.uc_link = &caller;
  const auto address = reinterpret_cast<uint64_t>(&call);
  makecontext(&callee, reinterpret_cast<void (*)()>(Enter), 2, static_cast<uint32_t>(address >> 32),
              static_cast<uint32_t>(address));

  const bool sanitized = __sanitizer_start_switch_fiber != nullptr;
  void* saved = nullptr;
  if (sanitized) __sanitizer_start_switch_fiber(&saved, callee.uc_stack.ss_sp, kLargeStackBytes);
  Switch(caller, callee);
  if (sanitized) __sanitizer_finish_switch_fiber(saved, nullptr, nullptr);
  if (call.failure) std::rethrow_exception(call.failure);
}

}  // namespace refract::platform
