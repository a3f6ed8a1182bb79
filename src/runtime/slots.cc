#include "runtime/slots.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "base/error.h"
#include "base/numbers.h"

namespace refract::runtime {
namespace {

// Returns 1 plus the index of the first argument that starts at the same address.
uint32_t IdentityOf(const BufferRange& range, const Launch& launch) {
  if (range.buffer == nullptr) return 0;
  const auto first = std::ranges::find_if(launch.arguments, [&](const Argument& argument) {
    const auto* other = std::get_if<BufferRange>(&argument);
    return other != nullptr && other->buffer == range.buffer && other->offset == range.offset;
  });
  return static_cast<uint32_t>(first - launch.arguments.begin()) + 1;
}

OpenClFormat FormatOf(const Texture& texture) {
  const TexelFormat& format = *texture.description().format;
  if (const std::optional<OpenClFormat> named = OpenClFormatOf(format)) return *named;
  throw Unsupported(Concat("OpenCL has no name for the format ", format.name));
}

BufferRange Given(const BufferRange& range) {
  REFRACT_CHECK(range.buffer != nullptr);
  return range;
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
    case HiddenArgument::Kind::kFirstWorkgroup:
      return BytesOf(launch.first_workgroup);
    case HiddenArgument::Kind::kWorkgroupCount:
      return BytesOf(launch.workgroup_count);
    case HiddenArgument::Kind::kImageFormat:
      return BytesOf(FormatOf(*std::get<Texture*>(launch.arguments.at(hidden.resource))));
    case HiddenArgument::Kind::kImageAlias:
      return launch.arguments.at(hidden.resource);
    case HiddenArgument::Kind::kPrintfBuffer:
      return Given(launch.printf_buffer);
    case HiddenArgument::Kind::kProgramData:
      return Given(launch.program_data);
    case HiddenArgument::Kind::kConstantData:
      return Given(launch.constant_data);
    case HiddenArgument::Kind::kProgramSetup:
      return BytesOf(static_cast<uint32_t>(launch.sets_up_program));
    case HiddenArgument::Kind::kLoopReport:
      return Bytes(hidden.size);
    default:
      break;
  }
  InternalError("unknown kind of hidden argument");
}

}  // namespace

void WriteInBlock(std::vector<FilledSlot>& slots, Slot slot, const Bytes& bytes) {
  const auto filled = std::ranges::find_if(slots, [&](const FilledSlot& other) {
    return other.slot.kind == slot.kind && other.slot.set == slot.set &&
           other.slot.index == slot.index;
  });
  REFRACT_CHECK(filled != slots.end());
  auto& block = std::get<Bytes>(filled->value);
  REFRACT_CHECK(slot.offset <= block.size());
  // The code cannot read what a host gives beyond the block's end.
  std::copy_n(bytes.begin(), std::min(bytes.size(), block.size() - slot.offset),
              block.begin() + slot.offset);
}

const HiddenArgument* FindHidden(const EntryPoint& entry_point, HiddenArgument::Kind kind) {
  const auto found = std::ranges::find(entry_point.hidden_arguments, kind, &HiddenArgument::kind);
  return found == entry_point.hidden_arguments.end() ? nullptr : &*found;
}

size_t TotalWorkgroupMemory(const EntryPoint& entry_point, std::span<const size_t> sizes,
                            const Limits& limits) {
  size_t total = 0;
  for (const HiddenArgument& hidden : entry_point.hidden_arguments) {
    if (hidden.kind == HiddenArgument::Kind::kWorkgroupMemory) total += hidden.size;
  }
  if (std::ranges::count(entry_point.resources, Resource::Kind::kWorkgroupMemory,
                         &Resource::kind) == 0) {
    return total;
  }
  // Each argument's size is rounded up too. Rounding here therefore means that one argument can use
  // all of the memory that remains.
  const size_t granule = limits.workgroup_memory_granule;
  total = RoundUp(total, granule);
  for (const size_t size : sizes) {
    if (size > SIZE_MAX - granule - total) return SIZE_MAX;
    total += RoundUp(size, granule);
  }
  return total;
}

std::vector<FilledSlot> FillSlots(const EntryPoint& entry_point, const Launch& launch,
                                  AddressOfBuffer address_of) {
  REFRACT_CHECK(launch.arguments.size() == entry_point.resources.size());
  std::vector<FilledSlot> slots;
  slots.reserve(entry_point.resources.size() + entry_point.hidden_arguments.size());
  for (const ArgumentBlock& block : entry_point.blocks)
    slots.push_back({block.slot, Bytes(block.size)});
  const auto fill = [&](Slot slot, const Argument& value, const Resource* resource) {
    const bool is_in_block =
        slot.kind == Slot::Kind::kBlock || slot.kind == Slot::Kind::kPushConstant;
    if (is_in_block && (address_of != nullptr || std::holds_alternative<Bytes>(value))) {
      const auto* range = std::get_if<BufferRange>(&value);
      WriteInBlock(slots, slot,
                   range == nullptr ? std::get<Bytes>(value) : BytesOf(address_of(*range)));
    } else if (slot.kind != Slot::Kind::kNone) {
      slots.push_back({slot, value, resource});
    }
  };
  for (size_t index = 0; index < launch.arguments.size(); ++index) {
    const Resource& resource = entry_point.resources[index];
    fill(resource.slot, launch.arguments[index], &resource);
  }
  for (const HiddenArgument& hidden : entry_point.hidden_arguments) {
    fill(hidden.slot, ValueOf(hidden, launch), nullptr);
  }
  return slots;
}

}  // namespace refract::runtime
