// Sorting. Each call of std::sort compiles to kilobytes of its own, so in a build that is optimized
// for size all calls share one slower copy.
#pragma once

#include <absl/functional/function_ref.h>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <utility>

#include "base/build_kind.h"

namespace refract {

// Sorts `count` items that it knows only by their positions.
void SortByPosition(size_t count, absl::FunctionRef<bool(size_t, size_t)> is_before,
                    absl::FunctionRef<void(size_t, size_t)> exchange);

// The order of equal items depends on the build, so the output must not depend on it.
template <typename Items, typename IsBefore = std::less<>>
void Sort(Items& items, IsBefore is_before = {}) {
  if constexpr (kOptimizesForSize) {
    SortByPosition(
        items.size(), [&](size_t a, size_t b) { return is_before(items[a], items[b]); },
        [&](size_t a, size_t b) { std::swap(items[a], items[b]); });
  } else {
    std::sort(items.begin(), items.end(), is_before);
  }
}

template <typename Items, typename Key>
void SortBy(Items& items, Key key) {
  Sort(items,
       [&](const auto& a, const auto& b) { return std::invoke(key, a) < std::invoke(key, b); });
}

}  // namespace refract
