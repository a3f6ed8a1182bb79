#include "runtime/metal_cpu/arguments.h"

#include <algorithm>

#include "base/concat.h"
#include "runtime/metal_cpu/buffer.h"
#include "runtime/slots.h"

namespace refract::runtime::metal_cpu {
namespace {

bool IsThreadgroupMemory(const Parameter& parameter) {
  return parameter.attribute == "threadgroup";
}

bool Feeds(Slot slot, const Parameter& parameter) {
  if (slot.index != parameter.slot) return false;
  if (IsThreadgroupMemory(parameter)) return slot.kind == Slot::Kind::kThreadgroup;
  if (parameter.attribute == "texture") return slot.kind == Slot::Kind::kTexture;
  if (parameter.attribute == "sampler") return slot.kind == Slot::Kind::kSampler;
  return slot.kind == Slot::Kind::kBuffer || slot.kind == Slot::Kind::kBlock;
}

std::string Describe(const Parameter& parameter) {
  return Concat("'", parameter.name, "' [[", parameter.attribute, '(', *parameter.slot, ")]]");
}

// A texture or a sampler has no type.
size_t AlignmentOf(const Resource& resource, const Reflection& reflection) {
  return resource.type < reflection.types.size() ? reflection.types[resource.type].alignment : 1;
}

bool IsWritable(const Texture* texture) {
  return texture != nullptr && texture->description().usage != TextureDescription::Usage::kSampled;
}

bool ShareBuffer(const Argument& first, const Argument& second) {
  const auto* a = std::get_if<BufferRange>(&first);
  const auto* b = std::get_if<BufferRange>(&second);
  return a != nullptr && b != nullptr && a->buffer != nullptr && a->buffer == b->buffer;
}

// Even if the ranges do not overlap, a kernel can compare pointers into them.
bool RepeatsBuffer(const Launch& launch) {
  for (size_t second = 0; second < launch.arguments.size(); ++second) {
    for (size_t first = 0; first < second; ++first) {
      if (ShareBuffer(launch.arguments[first], launch.arguments[second])) return true;
    }
  }
  return false;
}

}  // namespace

Arguments::Arguments(const Function& function, const Reflection& reflection,
                     const EntryPoint& entry_point, const Launch& launch) {
  const std::vector<FilledSlot> slots = FillSlots(entry_point, launch);
  const bool works_in_place = reflection.features.Has(Feature::kAddresses) || RepeatsBuffer(launch);
  for (const Parameter& parameter : function.parameters) {
    if (!parameter.slot) continue;
    const auto feeds = [&](const auto& holder) { return Feeds(holder.slot, parameter); };
    const auto filled = std::ranges::find_if(slots, feeds);
    if (filled == slots.end()) {
      throw DriverError(Concat("the reflection puts nothing in ", Describe(parameter)));
    }
    const auto is_hidden = [&](HiddenArgument::Kind kind) {
      const HiddenArgument* hidden = FindHidden(entry_point, kind);
      return hidden != nullptr && feeds(*hidden);
    };
    const auto* range = std::get_if<BufferRange>(&filled->value);
    if (range != nullptr && range->buffer != nullptr &&
        (works_in_place || is_hidden(HiddenArgument::Kind::kProgramData))) {
      AddInPlace(parameter, *range);
      continue;
    }
    const auto resource = std::ranges::find_if(entry_point.resources, feeds);
    if (resource == entry_point.resources.end()) {
      Add(parameter, filled->value, is_hidden(HiddenArgument::Kind::kPrintfBuffer),
          /*alignment=*/1);
    } else {
      Add(parameter, filled->value, resource->writable, AlignmentOf(*resource, reflection));
    }
  }
}

void Arguments::Add(const Parameter& parameter, const Argument& value, bool writable,
                    size_t alignment) {
  const uint32_t slot = *parameter.slot;
  if (const auto* threadgroup = std::get_if<WorkgroupMemory>(&value)) {
    const Region& region = regions_.emplace_back(parameter, threadgroup->size, alignment);
    context_.threadgroup_memory[slot] = region.memory->bytes().data();
  } else if (const auto* sampler = std::get_if<Sampler>(&value)) {
    context_.samplers[slot] = &samplers_.emplace_back(StateOf(*sampler));
  } else if (auto* const* texture = std::get_if<Texture*>(&value)) {
    // An image that is read as several types is in several slots.
    const auto earlier = std::ranges::find(regions_, *texture, &Region::texture);
    if (earlier != regions_.end()) {
      context_.textures[slot] = context_.textures[*earlier->parameter.slot];
      return;
    }
    const TextureDescription& description = (*texture)->description();
    Region& region = regions_.emplace_back(parameter, description.SizeInBytes());
    (*texture)->Read(region.memory->bytes());
    region.texture = *texture;
    const __metal::TextureUnit& unit = textures_.emplace_back(description, region.memory->bytes());
    context_.textures[slot] = &unit;
  } else if (const auto* bytes = std::get_if<Bytes>(&value)) {
    const GuardedMemory& memory = *AddBuffer(parameter, bytes->size(), alignment).memory;
    std::ranges::copy(*bytes, memory.bytes().begin());
    memory.MakeReadOnly();
  } else if (const auto& range = std::get<BufferRange>(value); range.buffer != nullptr) {
    Region& region = AddBuffer(parameter, range.size, alignment);
    range.buffer->Read(range.offset, region.memory->bytes());
    if (writable) {
      region.buffer = range;
    } else {
      region.memory->MakeReadOnly();
    }
  }
}

void Arguments::AddInPlace(const Parameter& parameter, const BufferRange& range) {
  Region& region =
      regions_.emplace_back(parameter, static_cast<CpuBuffer*>(range.buffer)->memory());
  region.in_place = true;
  region.memory->RestoreMargins();  // An earlier launch may have been trapped for writing there.
  context_.buffers[*parameter.slot] = region.memory->bytes().data() + range.offset;
  context_.buffer_sizes[*parameter.slot] = range.size;
}

Arguments::Region& Arguments::AddBuffer(const Parameter& parameter, size_t size, size_t alignment) {
  Region& region = regions_.emplace_back(parameter, size, alignment);
  context_.buffers[*parameter.slot] = region.memory->bytes().data();
  context_.buffer_sizes[*parameter.slot] = size;
  return region;
}

std::vector<std::span<std::byte>> Arguments::ThreadgroupMemory() const {
  std::vector<std::span<std::byte>> spans;
  for (const Region& region : regions_) {
    if (IsThreadgroupMemory(region.parameter)) spans.push_back(region.memory->bytes());
  }
  return spans;
}

std::vector<std::span<std::byte>> Arguments::WritableMemory() const {
  std::vector<std::span<std::byte>> spans;
  for (const Region& region : regions_) {
    if (region.in_place || region.buffer.buffer != nullptr || IsWritable(region.texture)) {
      spans.push_back(region.memory->bytes());
    }
  }
  return spans;
}

std::optional<std::string> Arguments::ExplainFault(uintptr_t address) const {
  for (const Region& region : regions_) {
    if (!region.memory->Surrounds(address)) continue;
    const std::span<std::byte> bytes = region.memory->bytes();
    const auto offset = static_cast<int64_t>(address - reinterpret_cast<uintptr_t>(bytes.data()));
    if (0 <= offset && offset < std::ssize(bytes)) {
      return Concat("a write to ", Describe(region.parameter), ", which is read-only");
    }
    return Concat("an access out of bounds, at byte ", offset, " of ", Describe(region.parameter),
                  ", which has ", bytes.size(), " bytes");
  }
  return std::nullopt;
}

std::optional<std::string> Arguments::FindStrayWrite() const {
  for (const Region& region : regions_) {
    if (region.memory->MarginsAreIntact()) continue;
    return Concat("a write out of bounds, next to ", Describe(region.parameter), ", which has ",
                  region.memory->bytes().size(), " bytes");
  }
  return std::nullopt;
}

void Arguments::WriteBack() const {
  for (const Region& region : regions_) {
    const BufferRange& range = region.buffer;
    if (range.buffer != nullptr) range.buffer->Write(range.offset, region.memory->bytes());
    if (IsWritable(region.texture)) region.texture->Write(region.memory->bytes());
  }
}

}  // namespace refract::runtime::metal_cpu
