// Metal has no groups: an entry point has one table of slots for each kind of resource.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <span>
#include <string_view>

#include "backend/common/interface.h"
#include "base/span.h"
#include "refract/options.h"

namespace refract::msl {

Slot::Kind SlotKindOf(const Resource& resource);

// As in [[buffer(0)]].
std::string_view AttributeOf(Slot::Kind kind);

// The slots of one entry point.
class SlotTables {
 public:
  enum class End : uint8_t { kLowest, kHighest };

  SlotTables() = default;
  // Starts with the slots that the resources have already. `span` is blamed if there are too few.
  SlotTables(std::span<const Resource> resources, Span span);

  bool IsFull(Slot::Kind kind) const;
  Slot Take(Slot::Kind kind, End end);

 private:
  static constexpr size_t kMostSlots = 128;

  Span span_;
  std::array<std::bitset<kMostSlots>, 4> taken_;  // From Slot::Kind::kBuffer on.
};

// Gives a slot to each resource that has a binding: the one that `remaps` names, or else the lowest
// that is left.
void PlaceBindings(const ir::Module& module, std::span<const BindingRemap> remaps,
                   Interface& interface);

}  // namespace refract::msl
