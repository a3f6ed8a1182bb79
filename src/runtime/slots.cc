#include "runtime/slots.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/numbers.h"

namespace refract::runtime {
namespace {

// Compiled code sees a block as a struct, which may end in padding up to its widest alignment.
constexpr size_t kBlockGranule = 128;

// One more than the position of the first argument that starts at the same place.
uint32_t IdentityOf(const BufferRange& range, const Launch& launch) {
  if (range.buffer == nullptr) return 0;
  const auto first = std::ranges::find_if(launch.arguments, [&](const Argument& argument) {
    const auto* other = std::get_if<BufferRange>(&argument);
    return other != nullptr && other->buffer == range.buffer && other->offset == range.offset;
  });
  return static_cast<uint32_t>(first - launch.arguments.begin()) + 1;
}

Argument ValueOf(const HiddenArgument& hidden, const Launch& launch) {
  const auto range = [&] { return std::get<BufferRange>(launch.arguments.at(hidden.resource)); };
  switch (hidden.kind) {
    case HiddenArgument::Kind::kBufferSize:
      return BytesOf(static_cast<uint32_t>(std::min<size_t>(range().size, UINT32_MAX)));
    case HiddenArgument::Kind::kBufferIdentity:
      return BytesOf(IdentityOf(range(), launch));
    case HiddenArgument::Kind::kGlobalOffset:
      return BytesOf(launch.global_offset);
    case HiddenArgument::Kind::kWorkDimensions:
      return BytesOf(launch.dimensions);
    case HiddenArgument::Kind::kWorkgroupSize:
      return BytesOf(launch.workgroup_size);
    case HiddenArgument::Kind::kWorkgroupMemory:
      return WorkgroupMemory{hidden.size};
    default:
      break;
  }
  InternalError("unknown kind of hidden argument");
}

void Fill(std::vector<FilledSlot>& slots, Slot slot, Argument value, const Resource* resource) {
  if (slot.kind == Slot::Kind::kNone) return;
  const Bytes* bytes = std::get_if<Bytes>(&value);
  const bool shared = slot.kind == Slot::Kind::kBlock || slot.kind == Slot::Kind::kPushConstant;
  if (bytes == nullptr || !shared) {
    slots.push_back({slot, std::move(value), resource});
    return;
  }

  const size_t offset = std::exchange(slot.offset, 0);
  auto block = std::ranges::find_if(slots, [&](const FilledSlot& other) {
    return other.slot.kind == slot.kind && other.slot.set == slot.set &&
           other.slot.index == slot.index;
  });
  if (block == slots.end()) block = slots.insert(slots.end(), {slot, Bytes()});
  auto& merged = std::get<Bytes>(block->value);
  merged.resize(std::max(merged.size(), RoundUp(offset + bytes->size(), kBlockGranule)));
  std::ranges::copy(*bytes, merged.data() + offset);
}

}  // namespace

std::vector<FilledSlot> FillSlots(const EntryPoint& entry_point, const Launch& launch) {
  REFRACT_CHECK(launch.arguments.size() == entry_point.resources.size());
  std::vector<FilledSlot> slots;
  for (size_t index = 0; index < launch.arguments.size(); ++index) {
    const Resource& resource = entry_point.resources[index];
    Fill(slots, resource.slot, launch.arguments[index], &resource);
  }
  for (const HiddenArgument& hidden : entry_point.hidden_arguments) {
    Fill(slots, hidden.slot, ValueOf(hidden, launch), nullptr);
  }
  return slots;
}

}  // namespace refract::runtime
