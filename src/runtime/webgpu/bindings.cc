#include "runtime/webgpu/bindings.h"

#include <algorithm>

#include "base/concat.h"
#include "base/numbers.h"
#include "runtime/capacity.h"
#include "runtime/kernel_slots.h"
#include "runtime/slots.h"
#include "runtime/webgpu/buffer.h"
#include "runtime/webgpu/enums.h"
#include "runtime/webgpu/texture.h"

namespace refract::runtime::webgpu {
namespace {

SampleType SampleTypeOf(const Context& context, const TextureShape& shape,
                        const TexelFormat& format) {
  if (shape.depth) return SampleType::kDepth;
  if (shape.component == ScalarType::kI32) return SampleType::kSint;
  if (shape.component == ScalarType::kU32) return SampleType::kUint;
  const bool filters = !shape.multisampled && !format.is_depth() &&
                       (format.stored != ScalarType::kF32 || context.Has(kFloat32Filterable));
  return filters ? SampleType::kFloat : SampleType::kUnfilterableFloat;
}

StorageAccess AccessOf(const Resource& texture) {
  if (!texture.writable) return StorageAccess::kRead;
  const bool is_read = texture.access != ParameterDeclaration::Access::kWriteOnly;
  return is_read ? StorageAccess::kReadWrite : StorageAccess::kWrite;
}

}  // namespace

BufferRange Bindings::Upload(const Bytes& bytes) {
  DeviceBuffer& buffer = uploads_.emplace_back(context_, bytes.size());
  buffer.Write(0, bytes);
  return {&buffer, 0, bytes.size()};
}

// Adds a kernel's block of values, or one of its hidden buffers.
void Bindings::AddHiddenBuffer(Entry& entry, const EntryPoint& entry_point,
                               const FilledSlot& filled) {
  if (filled.slot.kind == Slot::Kind::kBlock) {
    return AddBuffer(entry, {.kind = Resource::Kind::kUniformBuffer},
                     Upload(std::get<Bytes>(filled.value)));
  }
  const HiddenArgument* tables = FindHidden(entry_point, HiddenArgument::Kind::kConstantData);
  auto range = std::get<BufferRange>(filled.value);
  range.size = RoundUp(range.size, kWordBytes);
  AddBuffer(entry, {.writable = tables == nullptr || tables->slot.index != filled.slot.index},
            range);
}

void Bindings::AddBuffer(Entry& entry, const Resource& resource, BufferRange range) {
  if (range.buffer == nullptr) range = Upload(Bytes(kNullBufferSize));
  // A kernel changes only the bytes that it stores to, so it can be given the rest of a word.
  if (resource.declaration) range.size = RoundUp(range.size, kWordBytes);
  const bool is_uniform = resource.kind == Resource::Kind::kUniformBuffer;
  RequireAtMost(range.size,
                is_uniform ? context_.limits().uniform_size : context_.limits().storage_size,
                "bytes in one binding");
  if (!is_uniform && range.size % kWordBytes != 0) {
    throw Unsupported(Concat("WebGPU binds only whole words, and '", resource.name, "' has ",
                             range.size, " bytes"));
  }
  if (is_written_.emplace(range.buffer, resource.writable).first->second != resource.writable) {
    throw Unsupported("WebGPU cannot bind one buffer both for writing and only for reading");
  }
  entry.layout.buffer.type =
      resource.writable ? BufferType::kStorage : BufferType::kReadOnlyStorage;
  if (is_uniform) entry.layout.buffer.type = BufferType::kUniform;
  entry.value.buffer = DeviceBuffer::HandleOf(range);
  entry.value.offset = range.offset;
  entry.value.size = is_uniform ? RoundUp(range.size, kRowBytes) : range.size;
}

void Bindings::AddTexture(Entry& entry, const Resource& resource, Texture* texture) {
  const auto& own = *static_cast<DeviceTexture*>(texture);
  const TexelFormat& format = *own.description().format;
  if (resource.kind == Resource::Kind::kStorageTexture) {
    entry.layout.storage = {.access = AccessOf(resource),
                            .format = FormatOf(format),
                            .dimension = own.view_dimension()};
  } else {
    entry.layout.texture = {.type = SampleTypeOf(context_, resource.texture, format),
                            .dimension = own.view_dimension(),
                            .multisampled = resource.texture.multisampled ? 1U : 0U};
  }
  const bool has_both = format.is_depth() && format.has_stencil();
  const Aspect one =
      resource.texture.component == ScalarType::kU32 ? Aspect::kStencil : Aspect::kDepth;
  entry.value.view = Keep(own.CreateView(has_both ? one : Aspect::kAll));
}

void Bindings::AddSampler(Entry& entry, const Sampler& sampler) {
  if (!sampler.normalized) throw Unsupported("WebGPU has no unnormalized samplers");
  if (sampler.address == Sampler::Address::kBorder)
    throw Unsupported("WebGPU's samplers have no border");
  const bool compares = sampler.compare != Sampler::Compare::kNone;
  entry.layout.sampler.type = sampler.linear ? SamplerType::kFiltering : SamplerType::kNonFiltering;
  if (compares) entry.layout.sampler.type = SamplerType::kComparison;
  const Enum address = InSameOrder(sampler.address);
  const Enum filter = sampler.linear ? 2 : 1;
  entry.value.sampler =
      Keep(context_.Create(context_.api.DeviceCreateSampler, context_.api.SamplerRelease,
                           {.address_u = address,
                            .address_v = address,
                            .address_w = address,
                            .magnify = filter,
                            .minify = filter,
                            .between_levels = filter,
                            .compare = compares ? InSameOrder(sampler.compare) : 0}));
}

void Bindings::Add(const WgslProgram& program, size_t entry_point, const Launch& launch,
                   Flags stage) {
  const std::vector<FilledSlot> slots = FillSlots(program.entry_point(entry_point), launch);
  RequireBuffersApart(slots);
  for (const FilledSlot& filled : slots) {
    const auto& [slot, value, resource] = filled;
    if (slot.kind == Slot::Kind::kSpecialization) {
      for (const auto [id, size] : ConstantsOf(filled)) overrides_[Concat(id)] = size;
      continue;
    }
    if (slot.kind == Slot::Kind::kPushConstant) {
      // The stages share one block, of which each may see only the start.
      const auto& bytes = std::get<Bytes>(value);
      RequireAtMost(bytes.size(), context_.push_constant_limit(), "bytes of immediate data");
      if (bytes.size() > immediates_.size()) immediates_ = bytes;
      immediate_stages_ |= stage;
      continue;
    }
    RequireAtMost(slot.set + uint64_t{1}, context_.limits().groups, "bind groups");
    RequireAtMost(slot.index + uint64_t{1}, context_.limits().bindings, "bindings in a group");
    entries_.resize(std::max<size_t>(entries_.size(), slot.set + 1));
    Entry& entry = entries_[slot.set][slot.index];
    entry.layout.binding = entry.value.binding = slot.index;
    entry.layout.stages |= stage;
    if (const auto* texture = std::get_if<Texture*>(&value)) {
      AddTexture(entry, *resource, *texture);
    } else if (resource == nullptr) {
      AddHiddenBuffer(entry, program.entry_point(entry_point), filled);
    } else if (const auto* range = std::get_if<BufferRange>(&value)) {
      AddBuffer(entry, *resource, *range);
    } else {
      AddSampler(entry, std::get<Sampler>(value));
    }
  }
}

Handle Bindings::Finish() {
  const Api& api = context_.api;
  std::vector<Handle> layouts;
  for (const auto& group : entries_) {
    std::vector<LayoutEntry> kinds;
    std::vector<GroupEntry> values;
    for (const auto& [binding, entry] : group) {
      kinds.push_back(entry.layout);
      values.push_back(entry.value);
    }
    layouts.push_back(Keep(context_.Create(
        api.DeviceCreateBindGroupLayout, api.BindGroupLayoutRelease, {.entries = ListOf(kinds)})));
    groups_.push_back(Keep(context_.Create(api.DeviceCreateBindGroup, api.BindGroupRelease,
                                           {.layout = layouts.back(), .entries = ListOf(values)})));
  }
  const PushConstantRange range = {immediate_stages_, 0, static_cast<uint32_t>(immediates_.size())};
  const PipelineLayoutExtras extras = {.ranges = {1, &range}};
  return Keep(context_.Create(
      api.DeviceCreatePipelineLayout, api.PipelineLayoutRelease,
      {.head = {.extension = immediates_.empty() ? nullptr : &extras}, .groups = ListOf(layouts)}));
}

std::vector<ConstantEntry> Bindings::Constants() const {
  std::vector<ConstantEntry> constants;
  constants.reserve(overrides_.size());
  for (const auto& [id, value] : overrides_)
    constants.push_back({.key = Text(id), .value = static_cast<double>(value)});
  return constants;
}

std::string Bindings::Signature() const {
  std::string signature;
  for (const auto& [id, value] : overrides_) Append(signature, value, ',');
  for (const auto& group : entries_) {
    for (const auto& [binding, entry] : group) {
      Append(signature, static_cast<Enum>(entry.layout.sampler.type),
             static_cast<Enum>(entry.layout.texture.type));
    }
  }
  return signature;
}

void Bindings::BindGroups(Handle pass, SetGroup* set_group) const {
  for (uint32_t index = 0; index < groups_.size(); ++index)
    set_group(pass, index, groups_[index], 0, nullptr);
}

void Bindings::BindForCompute(Handle pass) const {
  BindGroups(pass, context_.api.ComputePassEncoderSetBindGroup);
  if (immediates_.empty()) return;
  context_.api.ComputePassEncoderSetPushConstants(pass, 0, immediates_.size(), immediates_.data());
}

void Bindings::BindForDraw(Handle pass) const {
  BindGroups(pass, context_.api.RenderPassEncoderSetBindGroup);
  if (immediates_.empty()) return;
  context_.api.RenderPassEncoderSetPushConstants(pass, immediate_stages_, 0, immediates_.size(),
                                                 immediates_.data());
}

}  // namespace refract::runtime::webgpu
