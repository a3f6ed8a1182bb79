#include "platform/posix/stack_switch.h"

namespace refract::platform {
namespace {

using Work = std::function<void()>;

// Calls `function(work)` with the stack pointer at `top`. The frame pointer keeps the old stack
// pointer meanwhile. We do this by hand because Apple has deprecated makecontext.
[[gnu::naked, gnu::noinline]] void CallAt(const Work* /*work*/, void (* /*function*/)(const Work*),
                                          char* /*top*/) {
#ifdef __aarch64__
  asm("stp x29, x30, [sp, #-16]!\n"
      "mov x29, sp\n"
      "mov sp, x2\n"
      "blr x1\n"
      "mov sp, x29\n"
      "ldp x29, x30, [sp], #16\n"
      "ret");
#else
  asm("pushq %rbp\n"
      "movq %rsp, %rbp\n"
      "movq %rdx, %rsp\n"
      "callq *%rsi\n"
      "leave\n"
      "retq");
#endif
}

}  // namespace

void CallOnStack(std::span<char> stack, const Work& work) {
  CallAt(&work, [](const Work* given) { (*given)(); }, stack.data() + stack.size());
}

}  // namespace refract::platform
