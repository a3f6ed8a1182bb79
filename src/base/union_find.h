#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace refract {

// Disjoint sets of the numbers from 0 up. A set is named by its lowest member, so a caller can give
// low numbers a special meaning and test whether a set contains one of them.
class UnionFind {
 public:
  uint32_t size() const { return static_cast<uint32_t>(parents_.size()); }

  // Adds `count` numbers, each in a set of its own, and returns the first of them.
  uint32_t Add(uint32_t count) {
    const uint32_t first = size();
    parents_.resize(first + count);
    std::iota(parents_.begin() + first, parents_.end(), first);
    return first;
  }

  // Returns the lowest member of the number's set, and halves the path to it for later searches.
  uint32_t Find(uint32_t number) {
    while (parents_[number] != number) number = parents_[number] = parents_[parents_[number]];
    return number;
  }

  // Merges the sets of two numbers, and returns the lowest member of the result.
  uint32_t Unite(uint32_t a, uint32_t b) {
    const auto [low, high] = std::minmax({Find(a), Find(b)});
    return parents_[high] = low;
  }

 private:
  std::vector<uint32_t> parents_;
};

}  // namespace refract
