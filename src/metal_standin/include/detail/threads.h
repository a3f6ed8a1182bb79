// The operations through which the library interacts with other threads.
#pragma once

// Marks a function as belonging to one stage. The check refuses a call to it from any other.
#define __METAL_ONLY_IN(stage) __attribute__((annotate("only in", stage)))

namespace __metal {

constexpr uint kSimdWidth = 32;
constexpr uint kQuadWidth = 4;

// Only metal-cpu defines these functions.
void WaitAtBarrier();
void OrderBuffersAcrossDevice();
bool IsInFragmentFunction();
bool IsHelperThread();
uint ThisLane();
// Offer publishes a value to the SIMD group, waits for the threads that take the same path, and
// returns their lanes as a mask. OfferOf then returns the value of one of those lanes, or garbage
// for any other lane.
uint Offer(const void* value, uint size);
const void* OfferOf(uint lane);

// One value from each active thread of a SIMD group or a quad.
template <uint Width, class T>
struct Shared {
  bool Has(uint index) const { return index < Width && (active >> index & 1) != 0; }

  T At(uint index) const {
    T value;
    __builtin_memcpy(&value, OfferOf(index < Width ? first + index : kSimdWidth), sizeof(T));
    return value;
  }

  // Combines the values of the active threads before `end`.
  template <class Combine>
  T Fold(uint end, T if_none, Combine combine) const {
    T result = if_none;
    for (uint index = 0, count = 0; index < end; ++index) {
      if (Has(index)) result = count++ == 0 ? At(index) : T(combine(result, At(index)));
    }
    return result;
  }

  uint active;
  uint first;  // The SIMD lane of index 0.
  uint self;
};

template <uint Width, class T>
Shared<Width, T> Share(T value) {
  const uint active = Offer(&value, sizeof(T));
  const uint self = ThisLane() % Width;
  const uint first = ThisLane() - self;
  return {active >> first & ~0u >> (32 - Width), first, self};
}

// The difference in a value between this pixel column and the next (x), and between this row and
// the next (y). A quad's lanes are numbered row by row. A neighbor that took another path gives
// garbage.
template <class T>
struct Derivatives {
  explicit Derivatives(T value) {
    const auto quad = Share<kQuadWidth>(value);
    x = quad.At(quad.self | 1) - quad.At(quad.self & 2);
    y = quad.At(quad.self | 2) - quad.At(quad.self & 1);
  }

  T x;
  T y;
};

}  // namespace __metal
