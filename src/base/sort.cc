#include "base/sort.h"

#include <numeric>
#include <vector>

namespace refract {

void SortByPosition(size_t count, absl::FunctionRef<bool(size_t, size_t)> is_before,
                    absl::FunctionRef<void(size_t, size_t)> exchange) {
  std::vector<size_t> sources(count);  // For each position, where its item is now.
  std::iota(sources.begin(), sources.end(), size_t{0});
  // Equal items keep their order.
  std::ranges::sort(sources,
                    [&](size_t a, size_t b) { return a < b ? !is_before(b, a) : is_before(a, b); });
  // The moves form cycles. Each exchange along a cycle puts one item in its place.
  for (size_t start = 0; start < count; ++start) {
    size_t at = start;
    while (sources[at] != start) {
      exchange(at, sources[at]);
      at = std::exchange(sources[at], at);
    }
    sources[at] = at;
  }
}

}  // namespace refract
