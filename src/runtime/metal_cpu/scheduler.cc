#include "runtime/metal_cpu/scheduler.h"

#include <ucontext.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <deque>
#include <tuple>
#include <utility>

#include "runtime/metal_cpu/child_process.h"
#include "runtime/metal_cpu/guarded_memory.h"

namespace refract::runtime::metal_cpu {
namespace {

constexpr size_t kStackSize = size_t{4} << 20;

struct alignas(abi::kLargestOffer) Offer {
  std::array<std::byte, abi::kLargestOffer> bytes;
};

// A stack, and the place where its code stopped.
struct Fiber {
  GuardedMemory stack{kStackSize, GuardedMemory::kNarrowGuard};
  ucontext_t registers{};
};

struct Thread : abi::Thread {
  enum class State : uint8_t { kNew, kReady, kAtBarrier, kOffering, kDone };

  State state = State::kNew;
  Fiber* fiber = nullptr;
  Offer offer{};
};
using State = Thread::State;

bool IsBehind(const Thread& a, const Thread& b) {
  return std::lexicographical_compare(
      a.path, a.path + a.depth, b.path, b.path + b.depth, [](abi::Step x, abi::Step y) {
        return std::tie(x.statement, x.events) < std::tie(y.statement, y.events);
      });
}

// The values that a SIMD group's threads supplied at their latest exchange.
struct Exchange {
  unsigned active = 0;
  std::array<Offer, abi::kSimdWidth + 1> offers{};  // The last is for a lane out of range.
};

// A helper thread's stores are plain C++ stores, which we cannot intercept. So we save the writable
// memory whenever a helper starts to run, and put it back before any other thread can look.
class Snapshot {
 public:
  explicit Snapshot(const std::vector<std::span<std::byte>>& memory)
      : memory_(memory), copies_(memory.size()) {}

  void Save() {
    for (size_t index = 0; index < memory_.size(); ++index) {
      copies_[index].assign(memory_[index].begin(), memory_[index].end());
    }
  }
  void Restore() const {
    for (size_t index = 0; index < memory_.size(); ++index) {
      std::ranges::copy(copies_[index], memory_[index].begin());
    }
  }

 private:
  std::vector<std::span<std::byte>> memory_;
  std::vector<Bytes> copies_;
};

bool HasBit(unsigned mask, unsigned index) {
  return index < abi::kSimdWidth && (mask >> index & 1) != 0;
}

}  // namespace

class Scheduler {
 public:
  Scheduler(const BoundFunction& function, Extent size)
      : code_(function.code),
        context_(function.context),
        snapshot_(function.writable_memory),
        threads_(size_t{size[0]} * size[1] * size[2]),
        exchanges_((threads_.size() + abi::kSimdWidth - 1) / abi::kSimdWidth) {
    abi::Context& context = function.context;
    std::ranges::copy(size, context.group_size);
    context.scheduler = this;
    context.wait_at_barrier = [](void* self) { From(self).Wait(State::kAtBarrier); };
    context.offer = [](void* self, const void* value, unsigned bytes) {
      return From(self).MakeOffer(value, bytes);
    };
    context.offer_of = [](void* self, unsigned lane) -> const void* {
      return &From(self).exchange().offers[std::min(lane, abi::kSimdWidth)];
    };
    context.discard = [](void* self) { From(self).Discard(); };
    context.trap = [](void*, const char* what, const char* file, unsigned line) {
      RaiseTrap(what, file, line);
    };
  }

  unsigned Run(unsigned helpers) {
    helpers_ = helpers;
    for (unsigned index = 0; index < threads_.size(); ++index) {
      Thread& thread = threads_[index];
      thread.state = State::kNew;
      thread.index = index;
      thread.is_helper = HasBit(helpers, index);
      thread.depth = 1;
      thread.path[0] = {};
      std::ranges::fill(thread.texture_uses, abi::TextureUse::kNone);
    }
    do {
      for (auto thread = threads_.rbegin(); thread != threads_.rend(); ++thread) Resume(*thread);
    } while (ReleaseSimdGroups() || ReleaseBarrier());
    return helpers_;
  }

 private:
  static Scheduler& From(void* self) { return *static_cast<Scheduler*>(self); }
  Thread& running() const { return *static_cast<Thread*>(context_.running); }
  Exchange& exchange() { return exchanges_[running().index / abi::kSimdWidth]; }

  void Resume(Thread& thread) {
    if (thread.state == State::kNew) {
      thread.fiber = &TakeFiber();
    } else if (thread.state != State::kReady) {
      return;
    }
    context_.running = &thread;
    swapcontext(&registers_, &thread.fiber->registers);
  }

  Fiber& TakeFiber() {
    if (!idle_.empty()) {
      Fiber& fiber = *idle_.back();
      idle_.pop_back();
      return fiber;
    }
    Fiber& fiber = fibers_.emplace_back();
    getcontext(&fiber.registers);
    fiber.registers.uc_stack = {.ss_sp = fiber.stack.bytes().data(), .ss_size = kStackSize};
    // makecontext passes only ints.
    void (*start)(uint32_t, uint32_t) = [](uint32_t high, uint32_t low) {
      From(reinterpret_cast<void*>(uint64_t{high} << 32 | low)).RunFiber();
    };
    const auto address = reinterpret_cast<uint64_t>(this);
    makecontext(&fiber.registers, reinterpret_cast<void (*)()>(start), 2,
                static_cast<uint32_t>(address >> 32), static_cast<uint32_t>(address));
    return fiber;
  }

  // If the next thread has not started yet, it runs on this same stack. So a kernel that never
  // waits never switches stacks.
  [[noreturn]] void RunFiber() {
    for (;;) {
      if (running().is_helper) snapshot_.Save();
      code_();
      Thread& done = running();
      if (done.is_helper) snapshot_.Restore();
      done.state = State::kDone;
      if (done.index > 0 && threads_[done.index - 1].state == State::kNew) {
        threads_[done.index - 1].fiber = done.fiber;
        context_.running = &threads_[done.index - 1];
      } else {
        idle_.push_back(done.fiber);
        swapcontext(&done.fiber->registers, &registers_);
      }
    }
  }

  void Wait(State state) {
    running().state = state;
    if (running().is_helper) snapshot_.Restore();
    swapcontext(&running().fiber->registers, &registers_);
    if (running().is_helper) snapshot_.Save();
  }

  void Discard() {
    if (std::exchange(running().is_helper, true)) return;
    helpers_ |= 1u << running().index;
    snapshot_.Save();
  }

  unsigned MakeOffer(const void* value, unsigned size) {
    Thread& thread = running();
    std::memcpy(thread.offer.bytes.data(), value, size);
    ++thread.path[thread.depth - 1].events;
    Wait(State::kOffering);
    return exchange().active;
  }

  bool ReleaseSimdGroups() {
    bool released = false;
    for (size_t group = 0; group < exchanges_.size(); ++group) {
      const std::span<Thread> rest = std::span(threads_).subspan(group * abi::kSimdWidth);
      released |=
          Release(rest.first(std::min<size_t>(rest.size(), abi::kSimdWidth)), exchanges_[group]);
    }
    return released;
  }

  // Resumes the threads that are furthest behind. The others keep waiting, which is how threads
  // that took different branches reconverge.
  static bool Release(std::span<Thread> lanes, Exchange& exchange) {
    const Thread* last = nullptr;
    for (const Thread& thread : lanes) {
      if (thread.state == State::kOffering && (last == nullptr || IsBehind(thread, *last)))
        last = &thread;
    }
    if (last == nullptr) return false;

    exchange.active = 0;
    FillWithGarbage(std::as_writable_bytes(std::span(exchange.offers)));
    for (size_t lane = 0; lane < lanes.size(); ++lane) {
      Thread& thread = lanes[lane];
      if (thread.state != State::kOffering || IsBehind(*last, thread)) continue;
      exchange.active |= 1u << lane;
      exchange.offers[lane] = thread.offer;
      thread.state = State::kReady;
    }
    return true;
  }

  bool ReleaseBarrier() {
    const auto waiting = std::ranges::count(threads_, State::kAtBarrier, &Thread::state);
    if (waiting == 0) return false;
    if (waiting != std::ssize(threads_))
      RaiseTrap("a barrier that some threads of the threadgroup never reach");
    for (Thread& thread : threads_) thread.state = State::kReady;
    return true;
  }

  void (*code_)();
  abi::Context& context_;
  Snapshot snapshot_;
  unsigned helpers_ = 0;
  std::vector<Thread> threads_;
  std::vector<Exchange> exchanges_;  // One for each SIMD group.
  std::deque<Fiber> fibers_;
  std::vector<Fiber*> idle_;
  ucontext_t registers_{};
};

Threadgroup::Threadgroup(const BoundFunction& function, Extent size)
    : scheduler_(std::make_unique<Scheduler>(function, size)) {}

Threadgroup::~Threadgroup() = default;

unsigned Threadgroup::Run(unsigned helpers) { return scheduler_->Run(helpers); }

void RunGrid(const BoundFunction& kernel) {
  abi::Context& context = kernel.context;
  Threadgroup threads(kernel, std::to_array(context.group_size));
  auto& [x, y, z] = context.group;
  for (z = 0; z < context.group_count[2]; ++z) {
    for (y = 0; y < context.group_count[1]; ++y) {
      for (x = 0; x < context.group_count[0]; ++x) {
        std::ranges::for_each(kernel.threadgroup_memory, FillWithGarbage);
        threads.Run();
      }
    }
  }
}

}  // namespace refract::runtime::metal_cpu
