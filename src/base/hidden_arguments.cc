// FillHiddenArguments of the public API. It is here so that the runtime can call it too.

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "refract/pipeline.h"

namespace refract {
namespace {

using Bytes = std::span<const std::byte>;

// Returns 1 plus the index of the first resource that starts at the same address.
uint32_t IdentityOf(const BoundResource& bound, std::span<const BoundResource> resources) {
  if (bound.buffer == nullptr) return 0;
  const auto first = std::ranges::find_if(resources, [&](const BoundResource& other) {
    return other.buffer == bound.buffer && other.offset == bound.offset;
  });
  return static_cast<uint32_t>(first - resources.begin()) + 1;
}

// A launch that is not in parts is its own only part.
std::array<uint32_t, 12> DescribePart(const LaunchFacts& launch) {
  LaunchPart whole = {.enqueued_size = launch.workgroup_size};
  std::ranges::transform(launch.workgroup_size, launch.workgroup_count, whole.global_size.begin(),
                         std::multiplies());
  const auto [first, local, global] = launch.part.value_or(whole);
  return {first[0], first[1], first[2],  0,         local[0],  local[1],
          local[2], 0,        global[0], global[1], global[2], 0};
}

bool IsInBlock(Slot slot) {
  return slot.kind == Slot::Kind::kBlock || slot.kind == Slot::Kind::kPushConstant;
}

class Filler {
 public:
  Filler(const EntryPoint& entry_point, const LaunchFacts& launch)
      : entry_point_(entry_point), launch_(launch) {}

  FilledArguments Fill();

 private:
  void FillHidden(size_t index);
  void WriteInBlock(Slot slot, Bytes bytes);

  const EntryPoint& entry_point_;
  const LaunchFacts& launch_;
  FilledArguments filled_;
};

FilledArguments Filler::Fill() {
  for (const ArgumentBlock& block : entry_point_.blocks) filled_.blocks.emplace_back(block.size);
  for (size_t index = 0; index < launch_.resources.size(); ++index)
    WriteInBlock(entry_point_.resources[index].slot, launch_.resources[index].bytes);
  filled_.values.resize(entry_point_.hidden_arguments.size());
  for (size_t index = 0; index < filled_.values.size(); ++index) FillHidden(index);
  return std::move(filled_);
}

void Filler::FillHidden(size_t index) {
  using enum HiddenArgument::Kind;
  const HiddenArgument& hidden = entry_point_.hidden_arguments[index];
  const BoundResource bound = hidden.resource < launch_.resources.size()
                                  ? launch_.resources[hidden.resource]
                                  : BoundResource();
  const auto give = [&](const auto& value) {
    const Bytes bytes = std::as_bytes(std::span(&value, 1));
    if (IsInBlock(hidden.slot)) {
      WriteInBlock(hidden.slot, bytes);
    } else if (hidden.slot.kind != Slot::Kind::kNone) {
      filled_.values[index].assign(bytes.begin(), bytes.end());
    }
  };
  // Outside a block, a buffer is not a value: the host binds it.
  const auto give_address = [&](uint64_t address) {
    WriteInBlock(hidden.slot, std::as_bytes(std::span(&address, 1)));
  };
  switch (hidden.kind) {
    case kBufferSize:
      return give(static_cast<uint32_t>(std::min<uint64_t>(bound.size, UINT32_MAX)));
    case kBufferIdentity:
      return give(IdentityOf(bound, launch_.resources));
    case kImageFormat:
      return give(bound.image_format);
    case kTextureLevels:
      return give(bound.levels);
    case kTextureSamples:
      return give(bound.samples);
    case kGlobalOffset:
      return give(launch_.global_offset);
    case kWorkDimensions:
      return give(launch_.work_dimensions);
    case kWorkgroupSize:
      return give(launch_.workgroup_size);
    case kFirstWorkgroup:
      return give(launch_.first_workgroup);
    case kWorkgroupCount:
      return give(launch_.workgroup_count);
    case kFirstVertex:
      return give(launch_.first_vertex);
    case kFirstInstance:
      return give(launch_.first_instance);
    case kLaunchPart:
      return give(DescribePart(launch_));
    case kProgramSetup:
      return give(static_cast<uint32_t>(launch_.program_setup));
    case kPrintfBuffer:
      return give_address(launch_.printf_buffer);
    case kProgramData:
      return give_address(launch_.program_data);
    case kConstantData:
      return give_address(launch_.constant_data);
    default:
      return;
  }
}

// Does nothing for a slot that is in no block. The code cannot read what a host gives beyond the
// block's end, so that is dropped.
void Filler::WriteInBlock(Slot slot, Bytes bytes) {
  if (!IsInBlock(slot)) return;
  for (size_t index = 0; index < filled_.blocks.size(); ++index) {
    const Slot place = entry_point_.blocks[index].slot;
    std::vector<std::byte>& block = filled_.blocks[index];
    if (place.kind != slot.kind || place.set != slot.set || place.index != slot.index) continue;
    if (slot.offset >= block.size()) return;
    std::copy_n(bytes.begin(), std::min(bytes.size(), block.size() - slot.offset),
                block.begin() + slot.offset);
    return;
  }
}

}  // namespace

std::optional<FilledArguments> FillHiddenArguments(const EntryPoint& entry_point,
                                                   const LaunchFacts& launch) {
  if (launch.resources.size() != entry_point.resources.size()) return std::nullopt;
  return Filler(entry_point, launch).Fill();
}

}  // namespace refract
