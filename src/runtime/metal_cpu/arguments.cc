#include "runtime/metal_cpu/arguments.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "runtime/metal_cpu/buffer.h"
#include "runtime/slots.h"

namespace refract::runtime::metal_cpu {
namespace {

bool Feeds(Slot slot, const Parameter& parameter) {
  if (slot.index != parameter.slot) return false;
  if (parameter.attribute == "threadgroup") return slot.kind == Slot::Kind::kThreadgroup;
  if (parameter.attribute == "texture") return slot.kind == Slot::Kind::kTexture;
  if (parameter.attribute == "sampler") return slot.kind == Slot::Kind::kSampler;
  return slot.kind == Slot::Kind::kBuffer || slot.kind == Slot::Kind::kBlock;
}

std::string Describe(const Parameter& parameter) {
  return Concat("'", parameter.name, "' [[", parameter.attribute, '(', *parameter.slot, ")]]");
}

// Returns the resource behind a member of an argument block.
std::string Describe(const FilledSlot& filled) {
  return Concat(
      filled.resource != nullptr ? Concat('\'', filled.resource->name, '\'') : "a hidden buffer",
      " in [[buffer(", filled.slot.index, ")]]");
}

bool IsSame(Slot a, Slot b) {
  return a.kind == b.kind && a.index == b.index && a.offset == b.offset;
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
  const bool works_in_place = reflection.features.Has(Feature::kAddresses) || RepeatsBuffer(launch);
  const auto use_of = [&](const FilledSlot& filled, std::string name) {
    const auto is_hidden = [&](HiddenArgument::Kind kind) {
      const HiddenArgument* hidden = FindHidden(entry_point, kind);
      return hidden != nullptr && IsSame(hidden->slot, filled.slot);
    };
    const Resource* resource = filled.resource;
    return Use{.name = std::move(name),
               .writable = resource != nullptr ? resource->writable
                                               : is_hidden(HiddenArgument::Kind::kPrintfBuffer),
               .in_place = works_in_place || is_hidden(HiddenArgument::Kind::kProgramData) ||
                           is_hidden(HiddenArgument::Kind::kPrintfBuffer),
               .alignment = resource != nullptr ? AlignmentOf(*resource, reflection) : 1};
  };

  std::vector<FilledSlot> slots = FillSlots(entry_point, launch);
  for (const FilledSlot& filled : slots) {
    if (!IsIndirect(filled)) continue;
    WriteInBlock(slots, filled.slot, HandleOf(filled.value, use_of(filled, Describe(filled))));
  }
  for (const Parameter& parameter : function.parameters) {
    if (!parameter.slot) continue;
    for (Parameter element = parameter; element.slot_count != 0;
         --element.slot_count, ++*element.slot) {
      // Blocks come first, so this finds a block and not one of its members.
      const auto filled = std::ranges::find_if(
          slots, [&](const FilledSlot& other) { return Feeds(other.slot, element); });
      if (filled == slots.end()) {
        throw DriverError(Concat("the reflection puts nothing in ", Describe(element)));
      }
      Bind(*element.slot, filled->value, use_of(*filled, Describe(element)));
    }
  }
}

void Arguments::Bind(uint32_t slot, const Argument& value, const Use& use) {
  if (const auto* threadgroup = std::get_if<WorkgroupMemory>(&value)) {
    Region& region = AddRegion(threadgroup->size, use);
    region.is_threadgroup_memory = true;
    context_.threadgroup_memory[slot] = region.memory->bytes().data();
  } else if (const auto* sampler = std::get_if<Sampler>(&value)) {
    context_.samplers[slot] = &samplers_.emplace_back(StateOf(*sampler));
  } else if (auto* const* texture = std::get_if<Texture*>(&value)) {
    context_.textures[slot] = AddTexture(**texture, use);
  } else if (const auto* bytes = std::get_if<Bytes>(&value)) {
    const GuardedMemory& memory = *AddRegion(bytes->size(), use).memory;
    std::ranges::copy(*bytes, memory.bytes().begin());
    memory.MakeReadOnly();
    context_.buffers[slot] = memory.bytes().data();
    context_.buffer_sizes[slot] = bytes->size();
  } else {
    const std::span<std::byte> memory = AddBuffer(std::get<BufferRange>(value), use);
    context_.buffers[slot] = memory.data();
    context_.buffer_sizes[slot] = memory.size();
  }
}

// These are the bytes of the stand-in's own types.
Bytes Arguments::HandleOf(const Argument& value, const Use& use) {
  if (const auto* sampler = std::get_if<Sampler>(&value)) return BytesOf(StateOf(*sampler));
  if (auto* const* texture = std::get_if<Texture*>(&value)) {
    return BytesOf(reinterpret_cast<uintptr_t>(AddTexture(**texture, use)));
  }
  return BytesOf(reinterpret_cast<uintptr_t>(AddBuffer(std::get<BufferRange>(value), use).data()));
}

std::span<std::byte> Arguments::AddBuffer(const BufferRange& range, const Use& use) {
  if (range.buffer == nullptr) return {};
  if (use.in_place) {
    const std::shared_ptr<GuardedMemory>& memory = static_cast<CpuBuffer*>(range.buffer)->memory();
    regions_.push_back({.name = use.name, .memory = memory, .in_place = true});
    memory->RestoreMargins();  // An earlier launch may have been trapped for writing there.
    return {memory->bytes().data() + range.offset, range.size};
  }
  Region& region = AddRegion(range.size, use);
  range.buffer->Read(range.offset, region.memory->bytes());
  if (use.writable) {
    region.buffer = range;
  } else {
    region.memory->MakeReadOnly();
  }
  return region.memory->bytes();
}

const __metal::TextureUnit* Arguments::AddTexture(Texture& texture, const Use& use) {
  // An image that is read as several types is in several slots.
  const auto earlier = std::ranges::find(regions_, &texture, &Region::texture);
  if (earlier != regions_.end()) return earlier->unit;
  Region& region = AddRegion(texture.description().SizeInBytes(), {.name = use.name});
  texture.Read(region.memory->bytes());
  CpuTextureUnit& unit = textures_.emplace_back(texture.description(), region.memory->bytes());
  if (IsWritable(&texture)) unit.number = ++writable_textures_;
  if (writable_textures_ > abi::kMaxWritableTextures) {
    throw Unsupported(
        Concat("metal-cpu takes at most ", abi::kMaxWritableTextures, " storage textures"));
  }
  region.texture = &texture;
  region.unit = &unit;
  return &unit;
}

Arguments::Region& Arguments::AddRegion(size_t size, const Use& use) {
  regions_.push_back(
      {.name = use.name,
       .memory = std::make_shared<GuardedMemory>(size, GuardedMemory::kWideGuard, use.alignment)});
  return regions_.back();
}

std::vector<std::span<std::byte>> Arguments::ThreadgroupMemory() const {
  std::vector<std::span<std::byte>> spans;
  for (const Region& region : regions_) {
    if (region.is_threadgroup_memory) spans.push_back(region.memory->bytes());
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
      return Concat("a write to ", region.name, ", which is read-only");
    }
    return Concat("an access out of bounds, at byte ", offset, " of ", region.name, ", which has ",
                  bytes.size(), " bytes");
  }
  return std::nullopt;
}

std::optional<std::string> Arguments::FindStrayWrite() const {
  for (const Region& region : regions_) {
    if (region.memory->MarginsAreIntact()) continue;
    return Concat("a write out of bounds, next to ", region.name, ", which has ",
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
