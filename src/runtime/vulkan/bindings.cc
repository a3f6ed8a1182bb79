#include "runtime/vulkan/bindings.h"

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>

#include "base/error.h"
#include "base/numbers.h"
#include "runtime/kernel_slots.h"
#include "runtime/vulkan/requirements.h"
#include "runtime/vulkan/texture.h"

namespace refract::runtime::vulkan {
namespace {

// Compiled code reads a uniform buffer in pieces of this size, and others in whole words.
constexpr size_t kUniformGranule = 16;

uint64_t AddressOf(const BufferRange& range) {
  if (range.buffer == nullptr) return 0;
  if (const uint64_t address = Locate(range).address) return address;
  throw Unsupported(
      "the device lacks bufferDeviceAddress, which a kernel that takes addresses needs");
}

VkShaderStageFlags BitOf(Stage stage) {
  if (stage == Stage::kCompute) return VK_SHADER_STAGE_COMPUTE_BIT;
  return stage == Stage::kVertex ? VK_SHADER_STAGE_VERTEX_BIT : VK_SHADER_STAGE_FRAGMENT_BIT;
}

// Hidden arguments and blocks have no resource.
VkDescriptorType DescriptorTypeOf(const Resource* resource) {
  if (resource == nullptr) return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  const bool is_buffer = resource->texture.dimension == TextureShape::Dimension::kBuffer;
  switch (resource->kind) {
    case Resource::Kind::kUniformBuffer:
      return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    case Resource::Kind::kSampler:
      return VK_DESCRIPTOR_TYPE_SAMPLER;
    case Resource::Kind::kTexture:
      return is_buffer ? VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
    case Resource::Kind::kStorageTexture:
      return is_buffer ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER : VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    default:
      return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  }
}

bool IsSameDescriptor(Slot first, Slot second) {
  return first.kind == second.kind && first.set == second.set && first.index == second.index;
}

}  // namespace

void Bindings::Add(const EntryPoint& entry_point, const Launch& launch) {
  const HiddenArgument* report = FindHidden(entry_point, HiddenArgument::Kind::kLoopReport);
  for (FilledSlot& filled : FillSlots(entry_point, launch, AddressOf)) {
    if (report != nullptr && IsSameDescriptor(filled.slot, report->slot)) {
      const BufferRange range = Upload(std::get<Bytes>(filled.value));
      loop_reports_.push_back(range.buffer);
      filled.value = range;
    }
    switch (filled.slot.kind) {
      case Slot::Kind::kDescriptor:
      case Slot::Kind::kBlock:
        if (Descriptor* added = AddDescriptor(filled.slot, filled.resource, entry_point.stage)) {
          Fill(*added, filled);
        }
        break;
      case Slot::Kind::kPushConstant:
        AddPushConstants(std::get<Bytes>(std::move(filled.value)));
        break;
      case Slot::Kind::kSpecialization:
        AddSpecialization(filled);
        break;
      default:
        throw DriverError("the code was not compiled for Vulkan");
    }
  }
}

void Bindings::Declare(const EntryPoint& entry_point, const Launch& launch) {
  for (const ArgumentBlock& block : entry_point.blocks) {
    if (block.slot.kind == Slot::Kind::kPushConstant) {
      AddPushConstants(Bytes(block.size));
    } else {
      AddDescriptor(block.slot, nullptr, entry_point.stage);
    }
  }
  const auto declare = [&](Slot slot, const Argument& value, const Resource* resource) {
    if (slot.kind == Slot::Kind::kDescriptor) AddDescriptor(slot, resource, entry_point.stage);
    if (slot.kind == Slot::Kind::kSpecialization) AddSpecialization({slot, value});
  };
  for (size_t index = 0; index < entry_point.resources.size(); ++index) {
    const Resource& resource = entry_point.resources[index];
    declare(resource.slot, launch.arguments.at(index), &resource);
  }
  // The workgroup size is the only hidden argument that specializes a pipeline.
  for (const HiddenArgument& hidden : entry_point.hidden_arguments) {
    declare(hidden.slot, BytesOf(launch.workgroup_size), nullptr);
  }
}

Bindings::Descriptor* Bindings::AddDescriptor(Slot slot, const Resource* resource, Stage stage) {
  const VkPhysicalDeviceLimits& limits = context_.capabilities().properties().limits;
  RequireAtMost(size_t{slot.set} + 1, limits.maxBoundDescriptorSets, "descriptor sets");
  set_count_ = std::max(set_count_, slot.set + 1);
  const DescriptorPart part =
      resource != nullptr ? resource->part.value_or(DescriptorPart()) : DescriptorPart();
  if (part.input_attachment) throw Unsupported("this driver cannot bind an input attachment");

  // The stages of a pipeline may share a descriptor, and so do the halves of a combined one.
  Descriptor* descriptor = nullptr;
  for (Descriptor& known : descriptors_) {
    if (known.set != slot.set || known.binding != slot.index) continue;
    known.stages |= BitOf(stage);
    if (known.element == part.element) descriptor = &known;
  }
  if (descriptor == nullptr) {
    descriptors_.push_back({.type = DescriptorTypeOf(resource),
                            .set = slot.set,
                            .binding = slot.index,
                            .element = part.element,
                            .count = std::max(part.array_size, 1U),
                            .stages = BitOf(stage)});
    descriptor = &descriptors_.back();
  } else if (!part.combined) {
    return nullptr;
  }
  if (part.combined && resource->kind != Resource::Kind::kSampler) {
    descriptor->type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    // The texture needs some sampler, even if the code only loads its texels.
    VkSampler& sampler = descriptor->image.sampler;
    if (sampler == VK_NULL_HANDLE) sampler = context_.SamplerFor(Sampler());
  }
  return descriptor;
}

bool Bindings::LeadsBinding(const Descriptor& descriptor) const {
  return &descriptor == std::ranges::find_if(descriptors_, [&](const Descriptor& other) {
    return other.set == descriptor.set && other.binding == descriptor.binding;
  });
}

void Bindings::RequireDescriptorsWithinLimits() const {
  for (const VkShaderStageFlags stages :
       {BitOf(Stage::kCompute), BitOf(Stage::kVertex), BitOf(Stage::kFragment)}) {
    DescriptorCounts counts = {};
    for (const Descriptor& descriptor : descriptors_) {
      if ((descriptor.stages & stages) != 0 && LeadsBinding(descriptor))
        counts.at(descriptor.type) += descriptor.count;
    }
    RequireRoomInStage(counts, context_.capabilities().limits());
  }
  DescriptorCounts counts = {};
  for (const Descriptor& descriptor : descriptors_) {
    if (LeadsBinding(descriptor)) counts.at(descriptor.type) += descriptor.count;
  }
  RequireRoomInPipeline(counts, context_.capabilities().limits());
}

void Bindings::Fill(Descriptor& descriptor, const FilledSlot& filled) {
  const bool uniform = descriptor.type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
  if (const auto* sampler = std::get_if<Sampler>(&filled.value)) {
    descriptor.image.sampler = context_.SamplerFor(*sampler);
  } else if (const auto* given = std::get_if<Texture*>(&filled.value)) {
    const Texture& texture = **given;
    if (filled.resource != nullptr) RequireAccess(context_, *filled.resource, texture);
    if (texture.description().dimension == TextureShape::Dimension::kBuffer) {
      descriptor.texels = static_cast<const TexelBuffer&>(texture).view();
    } else {
      descriptor.image.imageView = static_cast<const DeviceTexture&>(texture).view();
      descriptor.image.imageLayout = VK_IMAGE_LAYOUT_GENERAL;
    }
  } else if (const auto* bytes = std::get_if<Bytes>(&filled.value)) {
    descriptor.buffer = DescribeBuffer(Upload(*bytes), uniform);
  } else {
    const auto& range = std::get<BufferRange>(filled.value);
    descriptor.buffer =
        DescribeBuffer(range.buffer == nullptr ? Upload(Bytes(kNullBufferSize)) : range, uniform);
  }
}

VkDescriptorBufferInfo Bindings::DescribeBuffer(const BufferRange& range, bool uniform) const {
  const VkPhysicalDeviceLimits& limits = context_.capabilities().properties().limits;
  const size_t size = RoundUp(range.size, uniform ? kUniformGranule : sizeof(uint32_t));
  RequireAtMost(size, uniform ? limits.maxUniformBufferRange : context_.info().limits.buffer_size,
                uniform ? "bytes in a uniform buffer" : "bytes in a storage buffer");
  const Location start = Locate(range);
  return {start.buffer, start.offset, size};
}

BufferRange Bindings::Upload(const Bytes& bytes) {
  Buffer& block = *blocks_.emplace_back(std::make_unique<DeviceBuffer>(context_, bytes.size()));
  block.Write(0, bytes);
  return {&block, 0, bytes.size()};
}

void Bindings::AddPushConstants(Bytes bytes) {
  if (!push_constants_.empty() && push_constants_ != bytes) {
    throw Unsupported("the stages of a pipeline cannot have different push constants");
  }
  push_constants_ = std::move(bytes);
}

void Bindings::AddSpecialization(const FilledSlot& filled) {
  for (const auto [id, value] : ConstantsOf(filled)) specialization_.push_back({id, value});
}

Layout Bindings::CreateLayout() const {
  RequireDescriptorsWithinLimits();
  Layout layout;
  std::vector<VkDescriptorSetLayout> handles;
  for (uint32_t set = 0; set < set_count_; ++set) {
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    for (const Descriptor& descriptor : descriptors_) {
      if (descriptor.set != set || !LeadsBinding(descriptor)) continue;
      bindings.push_back(
          {descriptor.binding, descriptor.type, descriptor.count, descriptor.stages});
    }
    layout.sets.push_back(context_.Create(
        "vkCreateDescriptorSetLayout", vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
        {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
         .bindingCount = static_cast<uint32_t>(bindings.size()),
         .pBindings = bindings.data()}));
    handles.push_back(layout.sets.back().get());
  }

  RequireAtMost(push_constants_.size(),
                context_.capabilities().properties().limits.maxPushConstantsSize,
                "bytes of push constants");
  const VkPushConstantRange range = {stages_, 0, static_cast<uint32_t>(push_constants_.size())};
  layout.pipeline =
      context_.Create("vkCreatePipelineLayout", vkCreatePipelineLayout, vkDestroyPipelineLayout,
                      {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                       .setLayoutCount = set_count_,
                       .pSetLayouts = handles.data(),
                       .pushConstantRangeCount = push_constants_.empty() ? 0U : 1U,
                       .pPushConstantRanges = &range});
  return layout;
}

void Bindings::Record(Batch& batch, const Layout& layout, VkPipelineBindPoint bind_point) const {
  if (!push_constants_.empty()) {
    vkCmdPushConstants(batch.commands(), layout.pipeline.get(), stages_, 0, push_constants_.size(),
                       push_constants_.data());
  }
  if (descriptors_.empty()) return;

  SmallVector<VkDescriptorSet> sets;
  for (const auto& set : layout.sets)
    sets.push_back(batch.AllocateSet(set.get(), descriptors_.size()));
  SmallVector<VkWriteDescriptorSet> writes;
  for (const Descriptor& descriptor : descriptors_) {
    // Vulkan wants a whole array to be valid, so the first descriptor also fills the elements that
    // the code does not use.
    const bool fills = descriptor.count > 1 && LeadsBinding(descriptor);
    const uint32_t end = fills ? descriptor.count : descriptor.element + 1;
    for (uint32_t element = fills ? 0 : descriptor.element; element < end; ++element) {
      writes.push_back({.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                        .dstSet = sets[descriptor.set],
                        .dstBinding = descriptor.binding,
                        .dstArrayElement = element,
                        .descriptorCount = 1,
                        .descriptorType = descriptor.type,
                        .pImageInfo = &descriptor.image,
                        .pBufferInfo = &descriptor.buffer,
                        .pTexelBufferView = &descriptor.texels});
    }
  }
  vkUpdateDescriptorSets(context_.device(), writes.size(), writes.data(), 0, nullptr);
  context_.Check("vkUpdateDescriptorSets");
  vkCmdBindDescriptorSets(batch.commands(), bind_point, layout.pipeline.get(), 0, sets.size(),
                          sets.data(), 0, nullptr);
}

void Bindings::RequireWholeLoops() const {
  for (Buffer* report : loop_reports_) runtime::RequireWholeLoops(*report);
}

}  // namespace refract::runtime::vulkan
