#include "backend/msl/slots.h"

#include "backend/common/bindings.h"
#include "base/concat.h"

namespace refract::msl {
namespace {

struct Table {
  std::string_view attribute;
  uint32_t limit;
};
// From Slot::Kind::kBuffer on.
constexpr auto kTables =
    std::to_array<Table>({{"buffer", 31}, {"texture", 128}, {"sampler", 16}, {"threadgroup", 31}});

constexpr size_t TableOf(Slot::Kind kind) {
  return static_cast<size_t>(kind) - static_cast<size_t>(Slot::Kind::kBuffer);
}

Slot SlotAt(Binding place, const Resource& resource, Span span) {
  const Slot::Kind kind = SlotKindOf(resource);
  const auto [attribute, limit] = kTables[TableOf(kind)];
  if (place.group != 0) {
    Refuse(span, Concat('\'', resource.name, "' cannot go to group ", place.group,
                        ": Metal has no groups"));
  }
  if (place.binding >= limit) {
    Refuse(span, Concat('\'', resource.name, "' cannot go to index ", place.binding, ": Metal has ",
                        limit, ' ', attribute, " slots"));
  }
  return {.kind = kind, .index = place.binding};
}

}  // namespace

Slot::Kind SlotKindOf(const Resource& resource) {
  switch (resource.kind) {
    case Resource::Kind::kWorkgroupMemory:
      return Slot::Kind::kThreadgroup;
    case Resource::Kind::kTexture:
    case Resource::Kind::kStorageTexture:
      return Slot::Kind::kTexture;
    case Resource::Kind::kSampler:
      return Slot::Kind::kSampler;
    default:
      return Slot::Kind::kBuffer;
  }
}

std::string_view AttributeOf(Slot::Kind kind) { return kTables[TableOf(kind)].attribute; }

SlotTables::SlotTables(std::span<const Resource> resources, Span span) : span_(span) {
  for (const Resource& resource : resources) {
    const Slot slot = resource.slot;
    if (slot.kind != Slot::Kind::kNone) taken_[TableOf(slot.kind)].set(slot.index);
  }
}

bool SlotTables::IsFull(Slot::Kind kind) const {
  return taken_[TableOf(kind)].count() == kTables[TableOf(kind)].limit;
}

Slot SlotTables::Take(Slot::Kind kind, End end) {
  std::bitset<kMostSlots>& taken = taken_[TableOf(kind)];
  const auto [attribute, limit] = kTables[TableOf(kind)];
  for (uint32_t step = 0; step < limit; ++step) {
    const uint32_t index = end == End::kLowest ? step : limit - 1 - step;
    if (taken[index]) continue;
    taken.set(index);
    return {.kind = kind, .index = index};
  }
  Refuse(span_, Concat("this entry point needs more than the ", limit, ' ', attribute,
                       " slots that Metal has"));
}

void PlaceBindings(const ir::Module& module, std::span<const BindingRemap> remaps,
                   Interface& interface) {
  for (size_t entry = 0; entry < module.entry_points.size(); ++entry) {
    std::vector<Resource>& resources = interface.reflection.entry_points[entry].resources;
    for (size_t index = 0; index < resources.size(); ++index) {
      Resource& resource = resources[index];
      const auto place = resource.binding ? FindRemap(remaps, *resource.binding) : std::nullopt;
      if (!place) continue;
      resource.slot =
          SlotAt(*place, resource, module[interface.resources[entry][index].global()].span);
    }
    SlotTables tables(resources, module[module.entry_points[entry].function].span);
    for (Resource& resource : resources) {
      if (!resource.binding || resource.slot.kind != Slot::Kind::kNone) continue;
      resource.slot = tables.Take(SlotKindOf(resource), SlotTables::End::kLowest);
    }
  }
}

}  // namespace refract::msl
