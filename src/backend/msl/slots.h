// Metal has no groups: an entry point has one table of slots for each kind of resource.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "backend/common/interface.h"
#include "base/span.h"
#include "refract/options.h"

namespace refract::msl {

Slot::Kind SlotKindOf(const Resource& resource);

// As in [[buffer(0)]].
std::string_view AttributeOf(Slot::Kind kind);

// Which slots of an entry point are taken.
class SlotTables {
 public:
  bool IsTaken(Slot::Kind kind, uint32_t index) const;
  // An index past the end of the table is ignored.
  void Reserve(Slot::Kind kind, uint32_t index);
  std::optional<uint32_t> TakeLowest(Slot::Kind kind);
  // The same, but it blames `span` if none is left.
  Slot Take(Slot::Kind kind, Span span);

 private:
  static constexpr size_t kMostSlots = 128;

  std::array<std::bitset<kMostSlots>, 4> taken_;  // From Slot::Kind::kBuffer on.
};

// The buffer indices of the two blocks. A block without one takes the next that is free.
struct BlockSlots {
  std::optional<uint32_t> arguments;
  std::optional<uint32_t> immediate;
};

// What the options decide for all entry points.
struct HostSlots {
  SlotTables reserved;  // Whether or not an entry point uses what goes there.
  BlockSlots blocks;
};

// Gives each resource that `remaps` lists its slot.
void PlaceListedResources(const ir::Module& module, std::span<const BindingRemap> remaps,
                          Interface& interface);

// Refuses a block's slot that Metal lacks, or that something else has.
HostSlots ReserveHostSlots(const Options& options, const Reflection& reflection);

// Refuses an entry point with more read-write textures than Metal's compiler takes.
void LimitReadWriteTextures(const ir::Module& module, const Interface& interface);

}  // namespace refract::msl
