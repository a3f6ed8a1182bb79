#include "runtime/vulkan/bindings.h"

#include <cstring>

#include "base/concat.h"
#include "base/error.h"
#include "base/numbers.h"
#include "runtime/vulkan/texture.h"

namespace refract::runtime::vulkan {
namespace {

// See Resource::Kind::kWorkgroupMemory.
constexpr size_t kWorkgroupMemoryGranule = 128;
// A descriptor cannot be null, so a null pointer's gets zeros: enough for the widest vector.
constexpr size_t kNullBufferSize = 128;

// A buffer whose slot has room only for a value is passed by its address.
void ReplaceBuffersByAddresses(const EntryPoint& entry_point, Launch& launch) {
  for (size_t index = 0; index < launch.arguments.size(); ++index) {
    const Slot::Kind kind = entry_point.resources[index].slot.kind;
    const auto* range = std::get_if<BufferRange>(&launch.arguments[index]);
    if (range == nullptr || (kind != Slot::Kind::kPushConstant && kind != Slot::Kind::kBlock)) {
      continue;
    }
    const auto* buffer = static_cast<const DeviceBuffer*>(range->buffer);
    launch.arguments[index] = BytesOf(buffer == nullptr ? 0 : buffer->Address() + range->offset);
  }
}

std::vector<VkDescriptorSetLayout> HandlesOf(
    const std::vector<Owned<VkDescriptorSetLayout>>& layouts) {
  std::vector<VkDescriptorSetLayout> handles;
  handles.reserve(layouts.size());
  for (const auto& layout : layouts) handles.push_back(layout.get());
  return handles;
}

void RequireAtMost(size_t needed, size_t limit, std::string_view what) {
  if (needed <= limit) return;
  throw Unsupported(Concat("the code needs ", needed, ' ', what, ", and the device has ", limit));
}

}  // namespace

void Bindings::Add(const EntryPoint& entry_point, Launch launch) {
  ReplaceBuffersByAddresses(entry_point, launch);
  for (const FilledSlot& filled : FillSlots(entry_point, launch)) {
    switch (filled.slot.kind) {
      case Slot::Kind::kDescriptor:
      case Slot::Kind::kBlock:
        AddDescriptor(filled);
        break;
      case Slot::Kind::kPushConstant:
        AddPushConstants(std::get<Bytes>(filled.value));
        break;
      case Slot::Kind::kSpecialization:
        AddSpecialization(filled);
        break;
      default:
        throw DriverError("the code was not compiled for Vulkan");
    }
  }
}

void Bindings::AddDescriptor(const FilledSlot& filled) {
  const VkPhysicalDeviceLimits& limits = context_.capabilities().properties().limits;
  RequireAtMost(size_t{filled.slot.set} + 1, limits.maxBoundDescriptorSets, "descriptor sets");
  if (descriptors_.size() <= filled.slot.set) descriptors_.resize(filled.slot.set + 1);
  descriptors_[filled.slot.set][filled.slot.index] = Describe(filled);
}

Bindings::Descriptor Bindings::Describe(const FilledSlot& filled) {
  const auto is = [&](Resource::Kind kind) {
    return filled.resource != nullptr && filled.resource->kind == kind;
  };
  if (const auto* sampler = std::get_if<Sampler>(&filled.value)) {
    return {.type = VK_DESCRIPTOR_TYPE_SAMPLER,
            .image = {samplers_.emplace_back(CreateSampler(context_, *sampler)).get()}};
  }
  if (const auto* texture = std::get_if<Texture*>(&filled.value)) {
    return {.type = is(Resource::Kind::kStorageTexture) ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE
                                                        : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
            .image = {.imageView = static_cast<const DeviceTexture*>(*texture)->view(),
                      .imageLayout = VK_IMAGE_LAYOUT_GENERAL}};
  }

  const auto* range = std::get_if<BufferRange>(&filled.value);
  if (range == nullptr || range->buffer == nullptr) {
    const Bytes bytes = range == nullptr ? std::get<Bytes>(filled.value) : Bytes(kNullBufferSize);
    return {.buffer = {blocks_.emplace_back(context_, bytes).handle(), 0, VK_WHOLE_SIZE}};
  }
  const bool uniform = is(Resource::Kind::kUniformBuffer);
  if (uniform) {
    RequireAtMost(range->size, context_.capabilities().properties().limits.maxUniformBufferRange,
                  "bytes in a uniform buffer");
  }
  return {.type = uniform ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
          .buffer = {static_cast<const DeviceBuffer*>(range->buffer)->handle(), range->offset,
                     RoundUp(range->size, uniform ? kUniformGranule : sizeof(uint32_t))}};
}

void Bindings::AddPushConstants(const Bytes& bytes) {
  if (!push_constants_.empty() && push_constants_ != bytes) {
    throw Unsupported("the stages of a pipeline cannot have different push constants");
  }
  push_constants_ = bytes;
}

void Bindings::AddSpecialization(const FilledSlot& filled) {
  if (const auto* memory = std::get_if<WorkgroupMemory>(&filled.value)) {
    specialization_[filled.slot.index] = RoundUp(memory->size, kWorkgroupMemoryGranule);
    return;
  }
  const auto& bytes = std::get<Bytes>(filled.value);
  REFRACT_CHECK(bytes.size() % sizeof(uint32_t) == 0);
  for (uint32_t word = 0; word < bytes.size() / sizeof(uint32_t); ++word) {
    std::memcpy(&specialization_[filled.slot.index + word], &bytes[word * sizeof(uint32_t)],
                sizeof(uint32_t));
  }
}

void Bindings::Finish() {
  CreateLayout();
  if (descriptors_.empty()) return;
  AllocateSets();
  WriteSets();
}

void Bindings::CreateLayout() {
  for (const auto& set : descriptors_) {
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    bindings.reserve(set.size());
    for (const auto& [binding, descriptor] : set) {
      bindings.push_back({binding, descriptor.type, /*descriptorCount=*/1, stages_});
    }
    layout_->sets.push_back(context_.Create(
        "vkCreateDescriptorSetLayout", vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
        {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
         .bindingCount = static_cast<uint32_t>(bindings.size()),
         .pBindings = bindings.data()}));
  }

  RequireAtMost(push_constants_.size(),
                context_.capabilities().properties().limits.maxPushConstantsSize,
                "bytes of push constants");
  const VkPushConstantRange range = {stages_, 0, static_cast<uint32_t>(push_constants_.size())};
  const std::vector<VkDescriptorSetLayout> handles = HandlesOf(layout_->sets);
  layout_->pipeline =
      context_.Create("vkCreatePipelineLayout", vkCreatePipelineLayout, vkDestroyPipelineLayout,
                      {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                       .setLayoutCount = static_cast<uint32_t>(handles.size()),
                       .pSetLayouts = handles.data(),
                       .pushConstantRangeCount = push_constants_.empty() ? 0U : 1U,
                       .pPushConstantRanges = &range});
}

void Bindings::AllocateSets() {
  std::vector<VkDescriptorPoolSize> sizes;
  for (const auto& set : descriptors_) {
    for (const auto& [binding, descriptor] : set) sizes.push_back({descriptor.type, 1});
  }
  const std::vector<VkDescriptorSetLayout> handles = HandlesOf(layout_->sets);
  const auto count = static_cast<uint32_t>(handles.size());
  pool_ = context_.Create("vkCreateDescriptorPool", vkCreateDescriptorPool, vkDestroyDescriptorPool,
                          {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                           .maxSets = count,
                           .poolSizeCount = static_cast<uint32_t>(sizes.size()),
                           .pPoolSizes = sizes.data()});
  const VkDescriptorSetAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                            .descriptorPool = pool_.get(),
                                            .descriptorSetCount = count,
                                            .pSetLayouts = handles.data()};
  sets_.resize(count);
  context_.Check("vkAllocateDescriptorSets",
                 vkAllocateDescriptorSets(context_.device(), &info, sets_.data()));
}

void Bindings::WriteSets() {
  std::vector<VkWriteDescriptorSet> writes;
  for (size_t set = 0; set < sets_.size(); ++set) {
    for (const auto& [binding, descriptor] : descriptors_[set]) {
      writes.push_back({.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                        .dstSet = sets_[set],
                        .dstBinding = binding,
                        .descriptorCount = 1,
                        .descriptorType = descriptor.type,
                        .pImageInfo = &descriptor.image,
                        .pBufferInfo = &descriptor.buffer});
    }
  }
  vkUpdateDescriptorSets(context_.device(), writes.size(), writes.data(), 0, nullptr);
  context_.Check("vkUpdateDescriptorSets");
}

void Bindings::Record(VkCommandBuffer commands, VkPipelineBindPoint bind_point) const {
  if (!sets_.empty()) {
    vkCmdBindDescriptorSets(commands, bind_point, layout_->pipeline.get(), 0, sets_.size(),
                            sets_.data(), 0, nullptr);
  }
  if (!push_constants_.empty()) {
    vkCmdPushConstants(commands, layout_->pipeline.get(), stages_, 0, push_constants_.size(),
                       push_constants_.data());
  }
}

}  // namespace refract::runtime::vulkan
