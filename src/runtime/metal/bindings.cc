#include "runtime/metal/bindings.h"

#include <algorithm>
#include <variant>

#include "base/concat.h"
#include "base/numbers.h"
#include "runtime/metal/buffer.h"
#include "runtime/metal/capabilities.h"
#include "runtime/metal/formats.h"
#include "runtime/metal/texture.h"

namespace refract::runtime::metal {
namespace {

// Metal takes a length of 0 to mean that the slot is empty.
size_t LengthOf(WorkgroupMemory memory) {
  return RoundUp(std::max<size_t>(memory.size, 1), kThreadgroupMemoryGranule);
}

void RequireAccess(const Context& context, const Resource& resource, const Texture& texture) {
  const TexelFormat& format = *texture.description().format;
  const bool reads_and_writes =
      resource.declaration &&
      resource.declaration->access == ParameterDeclaration::Access::kReadWrite;
  if (!reads_and_writes || CanReadAndWrite(context.device(), format)) return;
  throw Unsupported(Concat("the device cannot both read and write '", resource.name,
                           "' in the format ", format.name));
}

// Returns the address or resource ID that represents the argument in an argument buffer.
uint64_t HandleOf(Context& context, const Argument& value) {
  if (const auto* sampler = std::get_if<Sampler>(&value)) {
    return Send(context.SamplerFor(*sampler), mtl::kSamplerId).impl;
  }
  if (auto* const* texture = std::get_if<Texture*>(&value)) {
    return Send(NativeTexture(**texture), mtl::kTextureId).impl;
  }
  const auto& range = std::get<BufferRange>(value);
  if (range.buffer == nullptr) return 0;
  return Send(static_cast<DeviceBuffer*>(range.buffer)->native(), mtl::kGpuAddress) + range.offset;
}

// Metal does not look inside argument buffers. It must be told of each buffer and texture there, to
// keep it in the GPU's memory and to order the commands that use it.
template <typename Use>
void DeclareIndirectUses(const std::vector<FilledSlot>& slots, const Batch& batch, Use use) {
  using enum mtl::ResourceUsage;
  for (const FilledSlot& filled : slots) {
    if (!IsIndirect(filled)) continue;
    const bool is_written = filled.resource == nullptr || filled.resource->writable;
    const mtl::ResourceUsage usage = is_written ? kRead | kWrite : kRead;
    const auto* range = std::get_if<BufferRange>(&filled.value);
    if (range != nullptr && range->buffer != nullptr) {
      use(batch.Keep(static_cast<DeviceBuffer*>(range->buffer)->UseIn(batch)), usage);
    } else if (auto* const* texture = std::get_if<Texture*>(&filled.value)) {
      use(batch.Keep(UseTexture(**texture, batch)), usage);
    }
  }
}

}  // namespace

// Each stage has the same four messages under other names.
template <typename Encoder>
struct Bindings::Setters {
  objc::Message<Encoder, void(mtl::Buffer*, mtl::UInteger, mtl::UInteger)> buffer;
  objc::Message<Encoder, void(const void*, mtl::UInteger, mtl::UInteger)> bytes;
  objc::Message<Encoder, void(mtl::Texture*, mtl::UInteger)> texture;
  objc::Message<Encoder, void(mtl::SamplerState*, mtl::UInteger)> sampler;
};

Bindings::Bindings(Context& context, const EntryPoint& entry_point, const Launch& launch)
    : context_(context), stage_(entry_point.stage), slots_(FillSlots(entry_point, launch)) {
  for (const auto& [slot, value, resource] : slots_) {
    if (const auto* memory = std::get_if<WorkgroupMemory>(&value)) {
      RequireAtMost(memory->size, context.info().limits.workgroup_memory,
                    "bytes of threadgroup memory");
      threadgroup_memory_ += LengthOf(*memory);
    } else if (auto* const* texture = std::get_if<Texture*>(&value); texture && resource) {
      RequireAccess(context, *resource, **texture);
    }
  }
  for (const FilledSlot& filled : slots_) {
    if (!IsIndirect(filled)) continue;
    WriteInBlock(slots_, filled.slot, BytesOf(HandleOf(context, filled.value)));
  }
}

bool Bindings::UsesBufferSlot(size_t index) const {
  return std::ranges::any_of(slots_, [&](const FilledSlot& filled) {
    const Slot slot = filled.slot;
    return slot.index == index &&
           (slot.kind == Slot::Kind::kBuffer || slot.kind == Slot::Kind::kBlock);
  });
}

template <typename Encoder>
void Bindings::EncodeWith(const Batch& batch, Encoder* encoder, const Setters<Encoder>& set) const {
  for (const FilledSlot& filled : slots_) {
    if (IsIndirect(filled)) continue;
    const auto& [slot, value, resource] = filled;
    if (const auto* range = std::get_if<BufferRange>(&value)) {
      auto* buffer = static_cast<DeviceBuffer*>(range->buffer);
      Send(encoder, set.buffer, buffer == nullptr ? nullptr : buffer->UseIn(batch), range->offset,
           slot.index);
    } else if (const auto* bytes = std::get_if<Bytes>(&value)) {
      if (bytes->size() <= mtl::kMaxInlineBytes) {
        Send(encoder, set.bytes, bytes->data(), bytes->size(), slot.index);
      } else {
        Send(encoder, set.buffer, context_.AllocateCopyOf(*bytes), 0, slot.index);
      }
    } else if (auto* const* texture = std::get_if<Texture*>(&value)) {
      Send(encoder, set.texture, UseTexture(**texture, batch), slot.index);
    } else if (const auto* sampler = std::get_if<Sampler>(&value)) {
      Send(encoder, set.sampler, context_.SamplerFor(*sampler), slot.index);
    }
  }
}

void Bindings::Encode(const Batch& batch, mtl::ComputeCommandEncoder* encoder) const {
  EncodeWith(batch, encoder,
             {mtl::kSetBuffer, mtl::kSetBytes, mtl::kSetTexture, mtl::kSetSamplerState});
  DeclareIndirectUses(slots_, batch, [&](mtl::Resource* resource, mtl::ResourceUsage usage) {
    Send(encoder, mtl::kUseResource, resource, usage);
  });
  for (const auto& [slot, value, resource] : slots_) {
    if (const auto* memory = std::get_if<WorkgroupMemory>(&value)) {
      Send(encoder, mtl::kSetThreadgroupMemoryLength, LengthOf(*memory), slot.index);
    }
  }
}

void Bindings::Encode(const Batch& batch, mtl::RenderCommandEncoder* encoder) const {
  constexpr Setters<mtl::RenderCommandEncoder> kVertex = {
      mtl::kSetVertexBuffer, mtl::kSetVertexBytes, mtl::kSetVertexTexture,
      mtl::kSetVertexSamplerState};
  constexpr Setters<mtl::RenderCommandEncoder> kFragment = {
      mtl::kSetFragmentBuffer, mtl::kSetFragmentBytes, mtl::kSetFragmentTexture,
      mtl::kSetFragmentSamplerState};
  EncodeWith(batch, encoder, stage_ == Stage::kVertex ? kVertex : kFragment);
  DeclareIndirectUses(slots_, batch, [&](mtl::Resource* resource, mtl::ResourceUsage usage) {
    Send(encoder, mtl::kUseResourceInStages, resource, usage,
         stage_ == Stage::kVertex ? mtl::RenderStages::kVertex : mtl::RenderStages::kFragment);
  });
}

}  // namespace refract::runtime::metal
