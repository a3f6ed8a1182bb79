#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/error.h"

namespace refract {

// A list whose items never move, so references to them stay valid as it grows. Unlike std::deque it
// allocates nothing to be made or moved, and finds an item without a division.
template <typename T>
class StableList {
 public:
  StableList() = default;
  StableList(const StableList& other) {
    for (uint32_t index = 0; index < other.size(); ++index) Add(other[index]);
  }
  StableList(StableList&&) = default;
  StableList& operator=(const StableList& other) { return *this = StableList(other); }
  StableList& operator=(StableList&&) = default;
  ~StableList() = default;

  // Returns the item's index.
  uint32_t Add(T item) {
    const uint32_t index = size();
    if (index / kChunkSize == chunks_.size()) chunks_.emplace_back().reserve(kChunkSize);
    chunks_.back().push_back(std::move(item));
    return index;
  }
  T& operator[](uint32_t index) {
    REFRACT_DCHECK(index < size());
    return chunks_[index / kChunkSize][index % kChunkSize];
  }
  const T& operator[](uint32_t index) const {
    REFRACT_DCHECK(index < size());
    return chunks_[index / kChunkSize][index % kChunkSize];
  }
  uint32_t size() const {
    if (chunks_.empty()) return 0;
    return static_cast<uint32_t>(((chunks_.size() - 1) * kChunkSize) + chunks_.back().size());
  }

 private:
  static constexpr size_t kChunkSize = 8;

  std::vector<std::vector<T>> chunks_;  // A chunk never outgrows its first allocation.
};

}  // namespace refract
