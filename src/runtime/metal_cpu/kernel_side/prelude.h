// Compiled in front of each program. It makes MSL into C++ for one flat address space, and gives
// the standard library its threads and its traps.
#pragma once

#define __METAL__ 1
#define __METAL_CPU__ 1
#define device
#define thread
#define threadgroup
#define constant const
#define kernel
#define vertex
#define fragment
// A constant's initializer cannot run code.
#define __METAL_PROGRAM_CONSTANT __attribute__((require_constant_initialization)) const
// `used` stops the optimizer from assuming that such a variable starts as zero.
#define __METAL_THREADGROUP_VARIABLE static __attribute__((used, section("threadgroup_variables")))

#include <metal_types>
// The rest of the library needs those types.

#include <metal_stdlib>

// Our namespace would hide Metal's function `refract`.
#define refract __refract
#include "abi.h"
#undef refract

namespace __metal {

namespace abi = __refract::runtime::metal_cpu::abi;

abi::Context context;
inline abi::Thread& ThisThread() { return *context.running; }

[[noreturn]] void Trap(const char* what, const char* file, unsigned line) {
  context.trap(context.scheduler, what, file, line);
  __builtin_trap();
}

static_assert(kSimdWidth == abi::kSimdWidth && kQuadWidth == abi::kQuadWidth);

void Undefined(const char* what) { Trap(what, nullptr, 0); }
void WaitAtBarrier() { context.wait_at_barrier(context.scheduler); }
bool IsInFragmentFunction() { return context.sample_count != 0; }
uint ThisLane() { return ThisThread().index % kSimdWidth; }
uint Offer(const void* value, uint size) { return context.offer(context.scheduler, value, size); }
const void* OfferOf(uint lane) { return context.offer_of(context.scheduler, lane); }

void OrderBuffersAcrossDevice() {
  const uint* groups = context.group_count;
  if (__METAL_HAS_COHERENT_BUFFERS || (groups[0] | groups[1] | groups[2]) == 1) return;
  Undefined("a fence for the whole device, in a program with no coherent(device) memory");
}

inline abi::TextureUse& UseOf(const TextureUnit* unit) {
  return ThisThread().texture_uses[unit->number];
}

inline void NoteUse(const TextureUnit* unit, abi::TextureUse use) {
  abi::TextureUse& earlier = UseOf(unit);
  if (earlier != abi::TextureUse::kNone && earlier != use) {
    Undefined("a read and a write of one texture, with no fence between them");
  }
  earlier = use;
}

void textures::NoteRead(const TextureUnit* unit) { NoteUse(unit, abi::TextureUse::kRead); }
void textures::NoteWrite(const TextureUnit* unit) { NoteUse(unit, abi::TextureUse::kWritten); }
void textures::NoteFence(const TextureUnit* unit) { UseOf(unit) = abi::TextureUse::kNone; }

// A kernel's buffers are `restrict`, because Metal assumes that they do not overlap. This stops the
// C++ compiler from also assuming that no other thread writes to them.
inline void ShareWithOtherThreads(const volatile void* buffer) { asm volatile("" : : "r"(buffer)); }

// Metal's null is address 0, where its first threadgroup allocation can lie.
inline void* FirstThreadgroupAddress() { return context.threadgroup_memory[0]; }

// In a program that uses SIMD groups or derivatives, these keep each thread's path.

inline void Reach(uint statement) { ThisThread().path[ThisThread().depth - 1] = {statement, 0}; }

struct Block {
  Block() {
    abi::Thread& self = ThisThread();
    if (self.depth == abi::kDeepestNesting) Undefined("blocks and calls are nested too deeply");
    ++self.path[self.depth - 1].events;
    self.path[self.depth++] = {0, 0};
  }
  ~Block() { --ThisThread().depth; }
};

// No sanitizer knows that MSL leaves % undefined for negative operands. So `a % b` is rewritten as
// `a % Modulus{} % b`, and `a %= b` as `a %= Modulus{} = b`, which keep their precedence.

template <class T>
struct RemainderOperand;

struct Modulus {
  template <class T>
  constexpr RemainderOperand<T> operator=(T divisor) const {
    return {divisor, *this};
  }

  template <class A, class B>
  constexpr auto Apply(A a, B b) const {
    using Result = decltype(a % b);
    if constexpr (kLanes<Result> == 1) {
      if (Result(a) < 0 || Result(b) < 0) Trap("remainder with a negative operand", file, line);
      if (Result(b) == 0) Trap("integer division by zero, or of the least value by -1", file, line);
    }
    return a % b;
  }

  const char* file;
  uint line;
};

template <class T>
struct RemainderOperand {
  T value;
  Modulus modulus;
};

template <class A>
constexpr RemainderOperand<A> operator%(A a, Modulus modulus) {
  return {a, modulus};
}
template <class A, class B>
constexpr auto operator%(RemainderOperand<A> a, B b) {
  return a.modulus.Apply(a.value, b);
}
template <class A, class B>
constexpr auto operator%(A a, RemainderOperand<B> b) {
  return b.modulus.Apply(a, b.value);
}
template <class A, class B>
constexpr A operator%=(A& a, RemainderOperand<B> b) {
  return a = a % b;
}

// What each attribute gives to a kernel's parameter.
namespace inputs {

inline uint3 Triple(const uint (&values)[3]) { return {values[0], values[1], values[2]}; }
inline uint GroupVolume() {
  return context.group_size[0] * context.group_size[1] * context.group_size[2];
}

struct Buffer {
  void* address;
  size_t size;
};

inline Buffer buffer_at(uint slot) { return {context.buffers[slot], context.buffer_sizes[slot]}; }
inline void* threadgroup_at(uint slot) { return context.threadgroup_memory[slot]; }

// A parameter that is an array takes several slots.
struct Textures {
  const void* operator[](uint element) const { return context.textures[first + element]; }
  uint first;
};
struct Samplers {
  SamplerState operator[](uint element) const {
    return *static_cast<const SamplerState*>(context.samplers[first + element]);
  }
  uint first;
};

inline Textures texture_at(uint slot) { return {slot}; }
inline Samplers sampler_at(uint slot) { return {slot}; }

inline uint thread_index_in_threadgroup() { return ThisThread().index; }
inline uint3 threads_per_threadgroup() { return Triple(context.group_size); }
inline uint3 dispatch_threads_per_threadgroup() { return threads_per_threadgroup(); }
inline uint3 threadgroups_per_grid() { return Triple(context.group_count); }
inline uint3 threadgroup_position_in_grid() { return Triple(context.group); }

inline uint3 thread_position_in_threadgroup() {
  const uint index = ThisThread().index;
  const auto& size = context.group_size;
  return {index % size[0], index / size[0] % size[1], index / size[0] / size[1]};
}
inline uint3 threads_per_grid() { return threadgroups_per_grid() * threads_per_threadgroup(); }
inline uint3 thread_position_in_grid() {
  return threadgroup_position_in_grid() * threads_per_threadgroup() +
         thread_position_in_threadgroup();
}

inline uint threads_per_simdgroup() { return kSimdWidth; }
inline uint thread_execution_width() { return kSimdWidth; }
inline uint thread_index_in_simdgroup() { return ThisLane(); }
inline uint simdgroup_index_in_threadgroup() { return ThisThread().index / kSimdWidth; }
inline uint simdgroups_per_threadgroup() { return (GroupVolume() + kSimdWidth - 1) / kSimdWidth; }
inline uint dispatch_simdgroups_per_threadgroup() { return simdgroups_per_threadgroup(); }
inline uint thread_index_in_quadgroup() { return ThisThread().index % kQuadWidth; }
inline uint quadgroup_index_in_threadgroup() { return ThisThread().index / kQuadWidth; }
inline uint quadgroups_per_threadgroup() { return (GroupVolume() + kQuadWidth - 1) / kQuadWidth; }
inline uint dispatch_quadgroups_per_threadgroup() { return quadgroups_per_threadgroup(); }

}  // namespace inputs

template <class Parameter, class Input>
Parameter Bind(Input input) {
  if constexpr (__is_same(Input, inputs::Buffer)) {
    if (__is_reference(Parameter) && input.size < sizeof(Parameter)) {
      Undefined("a buffer that is smaller than the type of the reference to it");
    }
    return Bind<Parameter>(input.address);
  } else if constexpr (__is_reference(Parameter)) {
    return *static_cast<__remove_reference_t(Parameter)*>(input);
  } else if constexpr (__is_pointer(Parameter)) {
    return static_cast<Parameter>(input);
  } else if constexpr (__is_same(Input, inputs::Textures) || __is_same(Input, inputs::Samplers)) {
    constexpr uint kCount = sizeof(Parameter) / sizeof(input[0]);
    decltype(input[0]) handles[kCount];
    for (uint element = 0; element < kCount; ++element) handles[element] = input[element];
    return __builtin_bit_cast(Parameter, handles);
  } else if constexpr (kLanes<Parameter> == 1) {
    return Lane(input, 0);
  } else {
    return Map<Parameter>([](uint lane) { return lane; }, input);
  }
}

template <class... Parameters, class... Inputs>
void Call(void (*function)(Parameters...), Inputs... inputs) {
  function(Bind<Parameters>(inputs)...);
}

__METAL_THREADGROUP_VARIABLE char keeps_the_section;

}  // namespace __metal

extern "C" {

extern char __start_threadgroup_variables[], __stop_threadgroup_variables[];

// UndefinedBehaviorSanitizer calls these, and each check's data starts with its place.
struct __Place {
  const char* file;
  uint line;
};
#define __METAL_HANDLER(check, what)                  \
  void __ubsan_handle_##check(const __Place* place) { \
    __metal::Trap(what, place->file, place->line);    \
  }
__METAL_HANDLER(add_overflow_abort, "signed integer overflow in an addition")
__METAL_HANDLER(sub_overflow_abort, "signed integer overflow in a subtraction")
__METAL_HANDLER(mul_overflow_abort, "signed integer overflow in a multiplication")
__METAL_HANDLER(negate_overflow_abort, "signed integer overflow in a negation")
__METAL_HANDLER(divrem_overflow_abort, "integer division by zero, or of the least value by -1")
__METAL_HANDLER(shift_out_of_bounds_abort, "shift count out of range")
__METAL_HANDLER(float_cast_overflow_abort,
                "conversion of a float that is out of the integer's range")
__METAL_HANDLER(out_of_bounds_abort, "array index out of range")
__METAL_HANDLER(type_mismatch_v1_abort, "misaligned access")
__METAL_HANDLER(missing_return, "the end of a function that must return a value")
#undef __METAL_HANDLER

}  // extern "C"

#define __METAL_EXPORT(launchers)                                                                  \
  extern "C" __attribute__((visibility("default")))                                                \
  const __metal::abi::Exports refract_program = {&__metal::context, __start_threadgroup_variables, \
                                                 __stop_threadgroup_variables, launchers};
