#include "base/sort.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace refract {
namespace {

// Only a build that is optimized for size sorts by position, and such a build has no tests.
TEST(SortByPosition, SortsEveryOrderAndLeavesEqualItemsInTheirs) {
  using Item = std::pair<int, size_t>;  // A key, and the position at which it starts.
  for (std::vector<int> keys : {std::vector<int>(), {1}, {1, 2, 2, 3, 4, 4, 5}}) {
    do {
      std::vector<Item> items(keys.size());
      for (size_t at = 0; at < keys.size(); ++at) items[at] = {keys[at], at};
      std::vector<Item> expected = items;
      std::ranges::sort(expected);
      SortByPosition(
          items.size(), [&](size_t a, size_t b) { return items[a].first < items[b].first; },
          [&](size_t a, size_t b) { std::swap(items[a], items[b]); });
      ASSERT_EQ(items, expected);
    } while (std::ranges::next_permutation(keys).found);
  }
}

}  // namespace
}  // namespace refract
