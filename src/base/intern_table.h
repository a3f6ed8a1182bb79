#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace refract {

// Finds equal items in an array that the caller owns. It stores indices, not keys, so it can be
// copied together with that array.
class InternTable {
 public:
  // Returns the known index for which `matches` holds, or else records and returns `add()`.
  template <typename Matches, typename Add>
  uint32_t Intern(uint64_t hash, Matches matches, Add add) {
    if (2 * size_ >= slots_.size()) Grow();
    const uint32_t tag = Scramble(hash);
    const size_t mask = slots_.size() - 1;
    size_t at = tag & mask;
    for (; slots_[at].index != kEmpty; at = (at + 1) & mask) {
      if (slots_[at].tag == tag && matches(slots_[at].index)) return slots_[at].index;
    }
    ++size_;
    slots_[at] = {tag, add()};
    return slots_[at].index;
  }

  static constexpr uint64_t Combine(uint64_t hash, uint64_t word) {
    return ((hash ^ (hash >> 32)) * kGoldenRatio) + word;
  }

 private:
  static constexpr uint32_t kEmpty = UINT32_MAX;
  static constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  struct Slot {
    uint32_t tag = 0;
    uint32_t index = kEmpty;
  };

  static constexpr uint32_t Scramble(uint64_t hash) {
    return static_cast<uint32_t>(Combine(hash, 0) >> 32);
  }
  void Grow();

  std::vector<Slot> slots_;
  size_t size_ = 0;
};

}  // namespace refract
