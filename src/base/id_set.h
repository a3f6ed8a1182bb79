#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace refract {

// A set of ids, with a bit for each. It visits its members much faster than a search through an
// IdMap of bools would.
template <typename Key>
class IdSet {
 public:
  void Add(Key id) {
    constexpr size_t kSpareWords = 8;
    const size_t word = id.index() / 64;
    if (word >= words_.size()) words_.resize(word + kSpareWords);
    words_[word] |= uint64_t{1} << (id.index() % 64);
  }

  // Calls `visit(id)` for each member, in ascending order.
  template <typename Visit>
  void ForEach(Visit visit) const {
    for (uint32_t word = 0; word < words_.size(); ++word) {
      for (uint64_t rest = words_[word]; rest != 0; rest &= rest - 1) {
        visit(Key((64 * word) + std::countr_zero(rest)));
      }
    }
  }

 private:
  std::vector<uint64_t> words_;
};

}  // namespace refract
