#include "base/intern_table.h"

#include <utility>

namespace refract {

void InternTable::Grow() {
  std::vector<Slot> grown(slots_.empty() ? 128 : 4 * slots_.size());
  const size_t mask = grown.size() - 1;
  for (const Slot& slot : slots_) {
    if (slot.index == kEmpty) continue;
    size_t at = slot.tag & mask;
    while (grown[at].index != kEmpty) at = (at + 1) & mask;
    grown[at] = slot;
  }
  slots_ = std::move(grown);
}

}  // namespace refract
