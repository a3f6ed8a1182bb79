#include "platform/posix/stack_switch.h"

#include <sys/mman.h>
#include <ucontext.h>

#include <cstdint>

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

// makecontext passes only ints, so the work's address comes in halves.
void Enter(uint32_t high, uint32_t low) {
  const auto& work = *reinterpret_cast<const std::function<void()>*>((uint64_t{high} << 32) | low);
  const bool sanitized = __sanitizer_start_switch_fiber != nullptr;
  const void* callers_bottom = nullptr;
  size_t callers_size = 0;
  if (sanitized) __sanitizer_finish_switch_fiber(nullptr, &callers_bottom, &callers_size);
  work();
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

void CallOnStack(std::span<char> stack, const std::function<void()>& work) {
  // Zeroing a huge page would noticeably slow down a small compile.
  madvise(stack.data(), stack.size(), MADV_NOHUGEPAGE);
  ucontext_t caller;
  ucontext_t callee;
  getcontext(&callee);
  callee.uc_stack = {.ss_sp = stack.data(), .ss_size = stack.size()};
  callee.uc_link = &caller;
  const auto address = reinterpret_cast<uint64_t>(&work);
  makecontext(&callee, reinterpret_cast<void (*)()>(Enter), 2, static_cast<uint32_t>(address >> 32),
              static_cast<uint32_t>(address));

  const bool sanitized = __sanitizer_start_switch_fiber != nullptr;
  void* saved = nullptr;
  if (sanitized) __sanitizer_start_switch_fiber(&saved, stack.data(), stack.size());
  Switch(caller, callee);
  if (sanitized) __sanitizer_finish_switch_fiber(saved, nullptr, nullptr);
}

}  // namespace refract::platform
