#include "backend/msl/slots.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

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

constexpr uint32_t kBufferSlots = kTables[0].limit;
constexpr uint32_t kMostReadWriteTextures = 8;

constexpr size_t TableOf(Slot::Kind kind) {
  return static_cast<size_t>(kind) - static_cast<size_t>(Slot::Kind::kBuffer);
}

Slot SlotAt(Binding place, const Resource& resource, Span span) {
  const Slot::Kind kind = SlotKindOf(resource);
  const auto [attribute, limit] = kTables[TableOf(kind)];
  if (place.group != 0) {
    Refuse(DiagnosticCode::kInvalidBinding, span, '\'', resource.name, "' cannot go to group ",
           place.group, ": Metal has no groups");
  }
  if (place.binding >= limit) {
    Refuse(DiagnosticCode::kInvalidBinding, span, '\'', resource.name, "' cannot go to index ",
           place.binding, ": Metal has ", limit, ' ', attribute, " slots");
  }
  return {.kind = kind, .index = place.binding};
}

// A binding that no entry point here uses could be of any kind in another stage.
void ReserveListed(const BindingRemap& remap, const Reflection& reflection, SlotTables& tables) {
  bool is_known = false;
  for (const EntryPoint& entry_point : reflection.entry_points) {
    for (const Resource& resource : entry_point.resources) {
      if (resource.binding != remap.from) continue;
      tables.Reserve(SlotKindOf(resource), remap.to.binding);
      is_known = true;
    }
  }
  if (is_known) return;
  for (const Slot::Kind kind : {Slot::Kind::kBuffer, Slot::Kind::kTexture, Slot::Kind::kSampler}) {
    tables.Reserve(kind, remap.to.binding);
  }
}

void CheckChosenSlot(std::string_view block, uint32_t index, const Reflection& reflection) {
  const std::string start = Concat("the ", block, " block cannot go to index ", index, ": ");
  if (index >= kBufferSlots)
    Refuse(DiagnosticCode::kInvalidBinding, {}, start, "Metal has ", kBufferSlots, " buffer slots");
  for (const EntryPoint& entry_point : reflection.entry_points) {
    for (const Resource& resource : entry_point.resources) {
      if (resource.slot.kind == Slot::Kind::kBuffer && resource.slot.index == index) {
        Refuse(DiagnosticCode::kInvalidBinding, {}, start, '\'', resource.name, "' goes there");
      }
    }
  }
}

// The highest buffer index that `tables` leaves free. The blocks avoid every listed index if they
// can, even a texture's, so that their slots depend on the options alone and not on the shader.
std::optional<uint32_t> TakeHighest(std::span<const BindingRemap> remaps, SlotTables& tables) {
  for (const bool avoids_every_kind : {true, false}) {
    for (uint32_t index = kBufferSlots; index-- > 0;) {
      const auto goes_there = [&](const BindingRemap& remap) { return remap.to.binding == index; };
      if (tables.IsTaken(Slot::Kind::kBuffer, index)) continue;
      if (avoids_every_kind && std::ranges::any_of(remaps, goes_there)) continue;
      tables.Reserve(Slot::Kind::kBuffer, index);
      return index;
    }
  }
  return std::nullopt;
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

bool SlotTables::IsTaken(Slot::Kind kind, uint32_t index) const {
  return taken_[TableOf(kind)][index];
}

void SlotTables::Reserve(Slot::Kind kind, uint32_t index) {
  if (index < kTables[TableOf(kind)].limit) taken_[TableOf(kind)].set(index);
}

std::optional<uint32_t> SlotTables::TakeLowest(Slot::Kind kind) {
  for (uint32_t index = 0; index < kTables[TableOf(kind)].limit; ++index) {
    if (IsTaken(kind, index)) continue;
    Reserve(kind, index);
    return index;
  }
  return std::nullopt;
}

Slot SlotTables::Take(Slot::Kind kind, Span span) {
  if (const std::optional<uint32_t> index = TakeLowest(kind)) {
    return {.kind = kind, .index = *index};
  }
  const auto [attribute, limit] = kTables[TableOf(kind)];
  Refuse(DiagnosticCode::kLimit, span, "this entry point needs more than the ", limit, ' ',
         attribute, " slots that Metal has");
}

void PlaceListedResources(const ir::Module& module, std::span<const BindingRemap> remaps,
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
  }
}

HostSlots ReserveHostSlots(const Options& options, const Reflection& reflection) {
  HostSlots host = {
      .blocks = {.arguments = options.msl_arguments_slot, .immediate = options.msl_immediate_slot}};
  std::vector<BindingRemap> remaps = options.bindings;
  std::erase_if(remaps, [&](const BindingRemap& remap) {
    return FindRemap(options.bindings, remap.from) != remap.to;  // A later entry overrules it.
  });
  for (const BindingRemap& remap : remaps) ReserveListed(remap, reflection, host.reserved);

  auto& [arguments, immediate] = host.blocks;
  if (arguments && arguments == immediate) {
    Refuse(DiagnosticCode::kInvalidBinding, {},
           "the arguments and immediate blocks cannot both go to index ", *arguments);
  }
  for (const auto& [block, index] :
       {std::pair("arguments", arguments), std::pair("immediate", immediate)}) {
    if (!index) continue;
    CheckChosenSlot(block, *index, reflection);
    host.reserved.Reserve(Slot::Kind::kBuffer, *index);
  }

  if (remaps.empty()) return host;
  SlotTables with_blocks = host.reserved;
  if (!arguments) arguments = TakeHighest(remaps, with_blocks);
  if (!immediate) immediate = TakeHighest(remaps, with_blocks);
  return host;
}

void LimitReadWriteTextures(const ir::Module& module, const Interface& interface) {
  for (size_t entry = 0; entry < module.entry_points.size(); ++entry) {
    const ir::Function& function = module[module.entry_points[entry].function];
    const auto count = std::ranges::count_if(interface.resources[entry], [&](ir::Value resource) {
      ir::Type type = module.types[module.TypeOf(function, resource)];
      if (type.is_pointer()) type = module.types[type.element];
      return type.kind == ir::TypeKind::kTexture && type.texture.access == ir::Access::kReadWrite;
    });
    if (count > kMostReadWriteTextures) {
      Refuse(DiagnosticCode::kLimit, function.span, "this entry point has ", count,
             " read-write textures, and Metal allows ", kMostReadWriteTextures);
    }
  }
}

}  // namespace refract::msl
