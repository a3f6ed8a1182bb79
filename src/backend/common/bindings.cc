#include "backend/common/bindings.h"

#include <algorithm>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "base/concat.h"
#include "base/sort.h"

namespace refract {
namespace {

// A slot or, if its kind is kNone, a binding. A place in a block is its index and its offset.
// The last number tells apart the resources that share one of Vulkan's bindings.
using Place = std::tuple<Slot::Kind, uint32_t, uint32_t, uint32_t>;

uint32_t NumberInBinding(const ir::Module& module, const ir::Global& global) {
  if (!global.part) return 0;
  const bool is_texture =
      module.types[module.types.Pointee(global.type)].kind == ir::TypeKind::kTexture;
  return (2 * global.part->element) + (global.part->combined && !is_texture ? 1 : 0);
}

std::string Describe(const Place& place) {
  const auto [kind, set, index, number] = place;
  if (kind == Slot::Kind::kNone) return Concat("have @group(", set, ") @binding(", index, ')');
  if (kind == Slot::Kind::kDescriptor) return Concat("go to binding ", index, " of set ", set);
  if (kind == Slot::Kind::kBlock) return Concat("go to byte ", index, " of argument buffer ", set);
  return Concat("go to index ", index, " of one table");
}

}  // namespace

std::optional<Binding> FindRemap(std::span<const BindingRemap> remaps, Binding from) {
  const auto last = std::find_if(remaps.rbegin(), remaps.rend(),
                                 [&](const BindingRemap& remap) { return remap.from == from; });
  return last == remaps.rend() ? std::nullopt : std::optional(last->to);
}

void RequireDistinctPlaces(const ir::Module& module) {
  using Use = std::pair<Place, ir::GlobalId>;
  std::vector<Use> uses;
  for (const ir::EntryPoint& entry : module.entry_points) {
    uses.clear();
    for (const ir::Argument& argument : entry.arguments) {
      const std::optional<Binding> binding = BindingOf(module, argument);
      if (!binding) continue;
      const ir::GlobalId id = argument.value.global();
      const auto [kind, set, index, offset] = argument.slot;
      const uint32_t number = NumberInBinding(module, module[id]);
      uses.emplace_back(Place(Slot::Kind::kNone, binding->group, binding->binding, number), id);
      if (kind == Slot::Kind::kBlock) {
        uses.emplace_back(Place(kind, index, offset, 0), id);
      } else if (kind == Slot::Kind::kTexture || kind == Slot::Kind::kSampler) {
        for (uint32_t next = 0; next < std::max(ArraySizeOf(module, id), 1U); ++next)
          uses.emplace_back(Place(kind, set, index + next, 0), id);
      } else if (kind != Slot::Kind::kNone) {
        uses.emplace_back(Place(kind, set, index, kind == Slot::Kind::kDescriptor ? number : 0),
                          id);
      }
    }
    Sort(uses);
    const auto first = std::ranges::adjacent_find(uses, {}, &Use::first);
    if (first == uses.end()) continue;
    const ir::Global& second = module[std::next(first)->second];
    Refuse(DiagnosticCode::kInvalidBinding, second.span, '\'', module.names[entry.name], "' uses '",
           module.names[module[first->second].name], "' and '", module.names[second.name],
           "', which both ", Describe(first->first));
  }
}

}  // namespace refract
