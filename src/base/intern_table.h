#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace refract {

// A hash table for interning the items of an array that the caller owns. It stores indices into
// that array instead of keys or pointers, so the table and the array can be copied together.
class InternTable {
 public:
  // To hash a key, start from this seed and Combine each of the key's words. The seed differs from
  // run to run, so that nobody can write a source whose keys collide. No output depends on it.
  uint64_t seed() const { return seed_; }
  static constexpr uint64_t Combine(uint64_t hash, uint64_t word) {
    const __uint128_t product = __uint128_t{hash ^ word} * kGoldenRatio;
    return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
  }

  // Returns the stored index for which `matches(index)` holds. If there is none, calls `add()` to
  // append the item, and stores and returns the index that it gives.
  template <typename Matches, typename Add>
  uint32_t Intern(uint64_t hash, Matches matches, Add add) {
    if (2 * size_ >= slots_.size()) Grow();
    const auto tag = static_cast<uint32_t>(Combine(hash, 0));
    const size_t mask = slots_.size() - 1;
    size_t at = tag & mask;
    for (; slots_[at].index != kEmpty; at = (at + 1) & mask) {
      if (slots_[at].tag == tag && matches(slots_[at].index)) return slots_[at].index;
    }
    ++size_;
    slots_[at] = {tag, add()};
    return slots_[at].index;
  }

 private:
  static constexpr uint32_t kEmpty = UINT32_MAX;
  static constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  struct Slot {
    uint32_t tag = 0;
    uint32_t index = kEmpty;
  };

  void Grow();

  std::vector<Slot> slots_;
  size_t size_ = 0;
  uint64_t seed_ = Combine(reinterpret_cast<uintptr_t>(this), 0);
};

}  // namespace refract
