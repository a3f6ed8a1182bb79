#include "backend/common/bindings.h"

#include <algorithm>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "base/concat.h"

namespace refract {
namespace {

// A slot or, if its kind is kNone, a binding.
using Place = std::tuple<Slot::Kind, uint32_t, uint32_t>;

std::string Describe(const Place& place) {
  const auto [kind, set, index] = place;
  if (kind == Slot::Kind::kNone) return Concat("have @group(", set, ") @binding(", index, ')');
  if (kind == Slot::Kind::kDescriptor) return Concat("go to binding ", index, " of set ", set);
  return Concat("go to index ", index, " of one table");
}

}  // namespace

std::optional<Binding> FindRemap(std::span<const BindingRemap> remaps, Binding from) {
  const auto last = std::find_if(remaps.rbegin(), remaps.rend(),
                                 [&](const BindingRemap& remap) { return remap.from == from; });
  return last == remaps.rend() ? std::nullopt : std::optional(last->to);
}

void RequireDistinctPlaces(const ir::Module& module, const Interface& interface) {
  std::vector<std::pair<Place, size_t>> places;  // Each with its resource.
  for (size_t entry = 0; entry < interface.resources.size(); ++entry) {
    const EntryPoint& entry_point = interface.reflection.entry_points[entry];
    places.clear();
    for (size_t index = 0; index < entry_point.resources.size(); ++index) {
      const std::optional<Binding> binding = entry_point.resources[index].binding;
      if (!binding) continue;
      const Slot slot = entry_point.resources[index].slot;
      places.emplace_back(Place(Slot::Kind::kNone, binding->group, binding->binding), index);
      if (slot.kind == Slot::Kind::kNone) continue;
      places.emplace_back(Place(slot.kind, slot.set, slot.index), index);
    }
    std::ranges::sort(places);
    const auto first = std::ranges::adjacent_find(places, {}, &std::pair<Place, size_t>::first);
    if (first == places.end()) continue;
    const size_t second = std::next(first)->second;
    Refuse(DiagnosticCode::kInvalidBinding,
           module[interface.resources[entry][second].global()].span, '\'', entry_point.name,
           "' uses '", entry_point.resources[first->second].name, "' and '",
           entry_point.resources[second].name, "', which both ", Describe(first->first));
  }
}

}  // namespace refract
