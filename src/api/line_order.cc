#include "api/line_order.h"

#include <cstdint>
#include <map>
#include <string_view>
#include <tuple>
#include <utility>

#include "base/sort.h"

namespace refract {

void SortIntoLineOrder(std::vector<Diagnostic>& diagnostics) {
  using Place = std::tuple<size_t, uint32_t, uint32_t>;  // The file's rank, a line and a column.
  std::map<std::string_view, size_t> ranks;
  std::vector<std::pair<Place, size_t>> order;
  order.reserve(diagnostics.size());
  Place place;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.severity != Severity::kNote || order.empty()) {
      const size_t rank = ranks.emplace(diagnostic.file, ranks.size()).first->second;
      place = {diagnostic.line == 0 ? SIZE_MAX : rank, diagnostic.line, diagnostic.column};
    }
    order.emplace_back(place, order.size());
  }
  Sort(order);
  std::vector<Diagnostic> sorted;
  sorted.reserve(order.size());
  for (const auto& entry : order) sorted.push_back(std::move(diagnostics[entry.second]));
  diagnostics = std::move(sorted);
}

}  // namespace refract
