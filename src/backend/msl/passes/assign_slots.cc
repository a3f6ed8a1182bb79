#include "backend/msl/passes/assign_slots.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "backend/common/bindings.h"
#include "backend/msl/arguments.h"
#include "backend/msl/limits.h"
#include "backend/msl/platform.h"
#include "base/concat.h"

namespace refract::msl {
namespace {

using enum Slot::Kind;

struct Table {
  Slot::Kind kind;
  std::string_view attribute;
  uint32_t limit;
};
constexpr auto kTables =
    std::to_array<Table>({{kBuffer, "buffer", kMaxBuffers},
                          {kTexture, "texture", kMaxTextures},
                          {kSampler, "sampler", kMaxSamplers},
                          {kThreadgroup, "threadgroup", kMaxThreadgroupArguments}});
constexpr uint32_t kBufferSlots = kTables[0].limit;
constexpr uint32_t kMostSlots = std::ranges::max(kTables, {}, &Table::limit).limit;

size_t TableOf(Slot::Kind kind) {
  return std::ranges::find(kTables, kind == kBlock ? kBuffer : kind, &Table::kind) -
         kTables.begin();
}

// Records which slots of an entry point are taken.
class SlotTables {
 public:
  bool IsTaken(Slot::Kind kind, uint32_t index) const { return taken_[TableOf(kind)][index]; }

  // An index past the end of the table is ignored.
  void Reserve(Slot::Kind kind, uint32_t index, uint32_t count = 1) {
    for (; count > 0 && index < kTables[TableOf(kind)].limit; --count)
      taken_[TableOf(kind)].set(index++);
  }

  // Takes `count` consecutive slots, and returns the first.
  std::optional<uint32_t> TakeLowest(Slot::Kind kind, uint32_t count = 1) {
    for (uint32_t index = 0, free = 0; index < kTables[TableOf(kind)].limit; ++index) {
      free = IsTaken(kind, index) ? 0 : free + 1;
      if (free < count) continue;
      Reserve(kind, index + 1 - count, count);
      return index + 1 - count;
    }
    return std::nullopt;
  }

  // Like TakeLowest, but refuses the program with an error at `span` if no slot is left.
  uint32_t Take(Slot::Kind kind, uint32_t count, Span span) {
    if (const std::optional<uint32_t> index = TakeLowest(kind, count)) return *index;
    const Table& table = kTables[TableOf(kind)];
    Refuse(DiagnosticCode::kLimit, span, "this entry point needs more than the ", table.limit, ' ',
           table.attribute, " slots that Metal has");
  }

 private:
  std::array<std::bitset<kMostSlots>, kTables.size()> taken_;
};

// The buffer indices of the arguments block and the immediate block. A block that has no index here
// takes the next free one.
struct BlockSlots {
  std::optional<uint32_t> arguments;
  std::optional<uint32_t> immediate;
};

class SlotAssigner {
 public:
  SlotAssigner(ir::Module& module, const Options& options) : module_(module), options_(options) {}

  void Run() {
    const bool uses_groups = options_.msl_argument_buffers &&
                             std::ranges::none_of(module_.entry_points, &ir::EntryPoint::is_kernel);
    FindCrowdedTables(uses_groups);
    for (ir::EntryPoint& entry : module_.entry_points) PlaceResources(entry, uses_groups);
    RequireDistinctPlaces(module_);
    const BlockSlots chosen = ReserveListedSlots(uses_groups);
    const BlockSlots shared = ShareBlocksBetweenRenderStages(chosen);
    for (ir::EntryPoint& entry : module_.entry_points) {
      LimitReadWriteTextures(entry);
      PlaceTheRest(entry, entry.stage == Stage::kCompute ? chosen : shared);
    }
  }

 private:
  // If the textures or the samplers of any entry point do not all fit in their table, each array of
  // that kind gets an argument buffer. So does every array if the other resources are in groups.
  void FindCrowdedTables(bool uses_groups) {
    has_too_many_textures_ = has_too_many_samplers_ = uses_groups;
    for (const ir::EntryPoint& entry : module_.entry_points) {
      uint64_t textures = 0;
      uint64_t samplers = 0;
      for (const ir::Argument& argument : entry.arguments) {
        const ir::Type type = TypeOf(module_, entry, argument);
        if (!type.is_handle()) continue;
        (type.kind == ir::TypeKind::kTexture ? textures : samplers) +=
            std::max(ArraySizeOf(module_, argument.value), 1U);
      }
      has_too_many_textures_ |= textures > LimitsOf(options_.metal_platform).textures;
      has_too_many_samplers_ |= samplers > kMaxSamplers;
    }
  }

  Slot::Kind KindOf(const ir::EntryPoint& entry, const ir::Argument& argument) const {
    const ir::Type type = TypeOf(module_, entry, argument);
    if (type.is_handle()) {
      const bool is_texture = type.kind == ir::TypeKind::kTexture;
      const bool is_crowded = is_texture ? has_too_many_textures_ : has_too_many_samplers_;
      if (is_crowded && ArraySizeOf(module_, argument.value) != 0) return kBuffer;
      return is_texture ? kTexture : kSampler;
    }
    if (!type.is_pointer() || type.space == ir::Space::kImmediate) return kBlock;
    return type.space == ir::Space::kWorkgroup ? kThreadgroup : kBuffer;
  }

  bool HasImmediate(const ir::EntryPoint& entry) const {
    return std::ranges::any_of(entry.arguments, [&](const ir::Argument& argument) {
      return IsImmediate(module_, argument.value);
    });
  }

  // Places the resources that the options list or, with argument buffers, all that have a binding.
  void PlaceResources(ir::EntryPoint& entry, bool uses_groups) {
    for (ir::Argument& argument : entry.arguments) {
      const std::optional<Binding> binding = BindingOf(module_, argument);
      if (!binding || (uses_groups && ArraySizeOf(module_, argument.value) != 0)) continue;
      const std::optional<Binding> place = FindRemap(options_.bindings, *binding);
      if (!place && !uses_groups) continue;
      const ir::Global& global = module_[argument.value.global()];
      argument.slot = uses_groups ? SlotInGroup(global, place.value_or(*binding))
                                  : SlotInTable(argument, KindOf(entry, argument), *place);
      listed_.push_back(argument);
    }
  }

  template <typename... Pieces>
  [[noreturn]] void RefusePlace(const ir::Global& global, const Pieces&... place) const {
    Refuse(DiagnosticCode::kInvalidBinding, global.span, '\'', module_.names[global.name],
           "' cannot go to ", place...);
  }

  Slot SlotInTable(const ir::Argument& argument, Slot::Kind wanted, Binding place) const {
    const ir::Global& global = module_[argument.value.global()];
    const auto [kind, attribute, limit] = kTables[TableOf(wanted)];
    if (place.group != 0) RefusePlace(global, "group ", place.group, ": Metal has no groups");
    // The elements of an array of descriptors take consecutive indices.
    const uint64_t index = uint64_t{place.binding} + (global.part ? global.part->element : 0);
    if (const uint64_t last = index + SlotCount(module_, argument, wanted) - 1; last >= limit) {
      RefusePlace(global, "index ", last, ": Metal has ", limit, ' ', attribute, " slots");
    }
    return {.kind = kind, .index = static_cast<uint32_t>(index)};
  }

  // A resource's place depends only on its binding, so one argument buffer serves every pipeline
  // that has the same bind group.
  Slot SlotInGroup(const ir::Global& global, Binding place) const {
    if (global.part && (global.part->combined || global.part->array_size != 0)) {
      RefusePlace(global, "an argument buffer, which has one place for each binding");
    }
    if (place.group >= kBufferSlots) {
      RefusePlace(global, "group ", place.group, ": each group takes one of Metal's ", kBufferSlots,
                  " buffer slots");
    }
    if (place.binding >= kMaxBindingsInGroup) {
      RefusePlace(global, "binding ", place.binding, ": an argument buffer has room for ",
                  kMaxBindingsInGroup, " bindings");
    }
    return {.kind = kBlock, .index = place.group, .offset = place.binding * kHandleSize};
  }

  // Reserves each slot that a group takes or the options name in every entry point, even one that
  // does not use that resource. Returns the slots of the two blocks, where those determine them.
  BlockSlots ReserveListedSlots(bool uses_groups) {
    for (const ir::Argument& listed : listed_)
      reserved_.Reserve(listed.slot.kind, listed.slot.index,
                        SlotCount(module_, listed, listed.slot.kind));
    std::vector<BindingRemap> remaps;
    if (!uses_groups) remaps = options_.bindings;
    std::erase_if(remaps, [&](const BindingRemap& remap) {
      return FindRemap(options_.bindings, remap.from) != remap.to;  // A later entry overrules it.
    });
    const auto binding_of = [&](const ir::Argument& listed) { return BindingOf(module_, listed); };
    for (const BindingRemap& remap : remaps) {
      if (std::ranges::count(listed_, std::optional(remap.from), binding_of) != 0) continue;
      // No entry point here uses this binding, so its kind is unknown. Another stage may use it.
      for (const auto kind : {kBuffer, kTexture, kSampler})
        reserved_.Reserve(kind, remap.to.binding);
    }
    BlockSlots blocks = ReserveChosenBlocks();
    if (!uses_groups && remaps.empty()) return blocks;
    // Groups and listed resources count up from 0, so the blocks count down from the top.
    SlotTables with_blocks = reserved_;
    if (!blocks.arguments) blocks.arguments = TakeHighest(remaps, with_blocks);
    if (!blocks.immediate) blocks.immediate = TakeHighest(remaps, with_blocks);
    return blocks;
  }

  BlockSlots ReserveChosenBlocks() {
    const BlockSlots blocks = {options_.msl_arguments_slot, options_.msl_immediate_slot};
    if (blocks.arguments && blocks.arguments == blocks.immediate) {
      Refuse(DiagnosticCode::kInvalidBinding, {},
             "the arguments and immediate blocks cannot both go to index ", *blocks.arguments);
    }
    if (blocks.arguments) ReserveBlock("arguments", *blocks.arguments);
    if (blocks.immediate) ReserveBlock("immediate", *blocks.immediate);
    return blocks;
  }

  void ReserveBlock(std::string_view block, uint32_t index) {
    const std::string start = Concat("the ", block, " block cannot go to index ", index, ": ");
    if (index >= kBufferSlots)
      Refuse(DiagnosticCode::kInvalidBinding, {}, start, "Metal has ", kBufferSlots,
             " buffer slots");
    for (const ir::Argument& listed : listed_) {
      if (TableOf(listed.slot.kind) != TableOf(kBuffer) || listed.slot.index != index) continue;
      const Name name = module_[listed.value.global()].name;
      Refuse(DiagnosticCode::kInvalidBinding, {}, start, '\'', module_.names[name], "' goes there");
    }
    reserved_.Reserve(kBuffer, index);
  }

  // Takes the highest free buffer index. The blocks avoid every listed index if they can, even a
  // texture's, so that their slots depend on the options alone and not on the shader.
  static std::optional<uint32_t> TakeHighest(std::span<const BindingRemap> remaps,
                                             SlotTables& tables) {
    for (const bool avoids_every_kind : {true, false}) {
      for (uint32_t index = kBufferSlots; index-- > 0;) {
        const auto goes_there = [&](const BindingRemap& remap) {
          return remap.to.binding == index;
        };
        if (tables.IsTaken(kBuffer, index)) continue;
        if (avoids_every_kind && std::ranges::any_of(remaps, goes_there)) continue;
        tables.Reserve(kBuffer, index);
        return index;
      }
    }
    return std::nullopt;
  }

  // Chooses block slots that the vertex and fragment stages share. A block that the host has not
  // placed goes after the buffers of whichever stage has more.
  BlockSlots ShareBlocksBetweenRenderStages(BlockSlots blocks) const {
    ptrdiff_t most_buffers = 0;
    bool has_immediate = false;
    for (const ir::EntryPoint& entry : module_.entry_points) {
      if (entry.stage == Stage::kCompute) continue;
      const auto kind_of = [&](const ir::Argument& argument) { return KindOf(entry, argument); };
      most_buffers = std::max(most_buffers, std::ranges::count(entry.arguments, kBuffer, kind_of));
      has_immediate |= HasImmediate(entry);
    }
    SlotTables tables = reserved_;
    for (; most_buffers > 0; --most_buffers) tables.TakeLowest(kBuffer);
    if (!blocks.immediate && has_immediate) blocks.immediate = tables.TakeLowest(kBuffer);
    if (!blocks.arguments) blocks.arguments = tables.TakeLowest(kBuffer);
    return blocks;
  }

  void LimitReadWriteTextures(const ir::EntryPoint& entry) const {
    uint64_t count = 0;
    for (const ir::Argument& argument : entry.arguments) {
      const ir::Type type = TypeOf(module_, entry, argument);
      if (type.kind == ir::TypeKind::kTexture && type.texture.access == ir::Access::kReadWrite)
        count += std::max(ArraySizeOf(module_, argument.value), 1U);
    }
    if (count <= kMaxReadWriteTextures) return;
    Refuse(DiagnosticCode::kLimit, module_[entry.function].span, "this entry point has ", count,
           " read-write textures, and Metal allows ", kMaxReadWriteTextures);
  }

  void PlaceTheRest(ir::EntryPoint& entry, const BlockSlots& blocks) const {
    SlotTables tables = reserved_;
    if (blocks.arguments && !entry.blocks.empty()) tables.Reserve(kBuffer, *blocks.arguments);
    if (blocks.immediate && HasImmediate(entry)) tables.Reserve(kBuffer, *blocks.immediate);
    const auto take = [&](Slot::Kind kind, std::optional<uint32_t> chosen, uint32_t count = 1) {
      return Slot{
          .kind = kind,
          .index = chosen ? *chosen : tables.Take(kind, count, module_[entry.function].span)};
    };

    for (ir::Argument& argument : entry.arguments) {
      if (argument.slot.kind != kNone) continue;
      const Slot::Kind kind = KindOf(entry, argument);
      argument.slot = take(kind, kind == kBlock ? blocks.immediate : std::nullopt,
                           SlotCount(module_, argument, kind));
    }
    if (entry.blocks.empty()) return;
    const Slot block = entry.blocks.front().slot = take(kBlock, blocks.arguments);
    for (ir::Argument& argument : entry.arguments) {
      if (argument.slot.kind == kBlock && !argument.value.global())
        argument.slot.index = block.index;
    }
  }

  ir::Module& module_;
  const Options& options_;
  std::vector<ir::Argument> listed_;  // Arguments that the options or a group placed.
  SlotTables reserved_;
  bool has_too_many_textures_ = false;
  bool has_too_many_samplers_ = false;
};

}  // namespace

void AssignSlots(ir::Module& module, const Options& options) {
  SlotAssigner(module, options).Run();
}

std::string_view AttributeOf(Slot::Kind kind) { return kTables[TableOf(kind)].attribute; }

}  // namespace refract::msl
