#include "dispatch.h"

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <vector>

namespace {

using refract::HiddenArgument;
using refract::Resource;
using refract::Slot;
using Bytes = std::span<const std::byte>;

constexpr uint32_t kWord = 4;

size_t RoundUp(size_t size, size_t step) { return (size + step - 1) / step * step; }

void WriteAt(std::vector<std::byte>& block, size_t offset, Bytes bytes) {
  block.resize(std::max(block.size(), RoundUp(offset + bytes.size(), kWord)));
  std::ranges::copy(bytes, block.data() + offset);
}

// All that a pipeline takes, sorted by where Vulkan wants it.
struct Inputs {
  struct Descriptor {
    Slot slot;
    VkDescriptorType type;
    Buffer buffer;
    Argument read_back;  // Empty unless the shader may write.
  };

  std::vector<Descriptor> descriptors;
  std::vector<std::byte> push_constants;
  std::vector<VkSpecializationMapEntry> constants;
  std::vector<std::byte> constant_values;
  std::vector<std::byte> block;  // Values that the push constants have no room for.
};

void AddBuffer(Device& device, Inputs& inputs, Slot slot, VkDescriptorType type, Bytes bytes,
               Argument read_back = {}) {
  const size_t step = type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER ? 16 : kWord;
  const Buffer buffer = device.MakeBuffer(std::max(RoundUp(bytes.size(), step), step));
  std::ranges::copy(bytes, static_cast<std::byte*>(buffer.data));
  inputs.descriptors.push_back({slot, type, buffer, read_back});
}

void AddValue(Inputs& inputs, Slot slot, Bytes bytes) {
  switch (slot.kind) {
    case Slot::Kind::kPushConstant:
      return WriteAt(inputs.push_constants, slot.offset, bytes);
    case Slot::Kind::kSpecialization:
      for (uint32_t id = slot.index; id < slot.index + bytes.size() / kWord; ++id) {
        inputs.constants.push_back({.constantID = id, .offset = id * kWord, .size = kWord});
      }
      return WriteAt(inputs.constant_values, slot.index * kWord, bytes);
    case Slot::Kind::kBlock:
      return WriteAt(inputs.block, slot.offset, bytes);
    default:
      throw std::runtime_error("the code was not compiled for Vulkan");
  }
}

void AddWords(Inputs& inputs, Slot slot, const std::vector<uint32_t>& words) {
  AddValue(inputs, slot, std::as_bytes(std::span(words)));
}

void AddResource(Device& device, Inputs& inputs, const Resource& resource, Argument argument) {
  switch (resource.kind) {
    case Resource::Kind::kStorageBuffer:
      return AddBuffer(device, inputs, resource.slot, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, argument,
                       resource.writable ? argument : Argument());
    case Resource::Kind::kUniformBuffer:
      return AddBuffer(device, inputs, resource.slot, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, argument);
    case Resource::Kind::kValue:
      return AddValue(inputs, resource.slot, argument);
    case Resource::Kind::kWorkgroupMemory:
      return AddWords(inputs, resource.slot,
                      {static_cast<uint32_t>(RoundUp(argument.size(), 128))});
    default:
      throw std::runtime_error("'" + resource.name + "' is neither a buffer nor a value");
  }
}

void AddHidden(Device& device, Inputs& inputs, const HiddenArgument& hidden,
               const refract::Reflection& reflection, std::array<uint32_t, 3> workgroup_size) {
  switch (hidden.kind) {
    case HiddenArgument::Kind::kWorkgroupSize:
      return AddWords(inputs, hidden.slot, {workgroup_size.begin(), workgroup_size.end()});
    case HiddenArgument::Kind::kGlobalOffset:
      return AddWords(inputs, hidden.slot, {0, 0, 0});
    case HiddenArgument::Kind::kWorkDimensions:
      return AddWords(inputs, hidden.slot, {3});
    case HiddenArgument::Kind::kBufferIdentity:  // Here no buffer is null, and none is given twice.
      return AddWords(inputs, hidden.slot, {hidden.resource + 1});
    case HiddenArgument::Kind::kConstantData:
      return AddBuffer(device, inputs, hidden.slot, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                       std::as_bytes(std::span(reflection.constant_data)));
    default:
      throw std::runtime_error("the code needs a hidden argument that this host does not give");
  }
}

Inputs Gather(Device& device, const refract::Reflection& reflection,
              const refract::EntryPoint& entry, const Launch& launch) {
  Inputs inputs;
  for (const Resource& resource : entry.resources) {
    if (resource.slot.kind == Slot::Kind::kNone) continue;
    const auto given = launch.arguments.find(resource.name);
    if (given == launch.arguments.end()) {
      throw std::runtime_error("there is no argument for '" + resource.name + "'");
    }
    AddResource(device, inputs, resource, given->second);
  }
  for (const HiddenArgument& hidden : entry.hidden_arguments) {
    if (hidden.slot.kind == Slot::Kind::kNone) continue;
    AddHidden(device, inputs, hidden, reflection,
              entry.workgroup_size.value_or(launch.workgroup_size));
  }
  for (const refract::ArgumentBlock& block : entry.blocks) {
    if (block.slot.kind == Slot::Kind::kPushConstant) {
      inputs.push_constants.resize(block.size);
    } else {
      inputs.block.resize(block.size);
      AddBuffer(device, inputs, block.slot, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, inputs.block);
    }
  }
  return inputs;
}

// Makes a set and its layout for each number up to the last that is used.
std::vector<VkDescriptorSet> MakeSets(Device& device, const Inputs& inputs,
                                      std::vector<VkDescriptorSetLayout>& layouts) {
  std::vector<std::vector<VkDescriptorSetLayoutBinding>> bindings_of_sets;
  for (const Inputs::Descriptor& descriptor : inputs.descriptors) {
    bindings_of_sets.resize(std::max<size_t>(bindings_of_sets.size(), descriptor.slot.set + 1));
    bindings_of_sets[descriptor.slot.set].push_back({.binding = descriptor.slot.index,
                                                     .descriptorType = descriptor.type,
                                                     .descriptorCount = 1,
                                                     .stageFlags = VK_SHADER_STAGE_COMPUTE_BIT});
  }
  std::vector<VkDescriptorSet> sets;
  for (const auto& bindings : bindings_of_sets) {
    layouts.push_back(device.MakeSetLayout(bindings));
    sets.push_back(device.MakeSet(layouts.back(), bindings));
  }

  for (const Inputs::Descriptor& descriptor : inputs.descriptors) {
    const VkDescriptorBufferInfo whole = {descriptor.buffer.handle, 0, VK_WHOLE_SIZE};
    const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                        .dstSet = sets[descriptor.slot.set],
                                        .dstBinding = descriptor.slot.index,
                                        .descriptorCount = 1,
                                        .descriptorType = descriptor.type,
                                        .pBufferInfo = &whole};
    vkUpdateDescriptorSets(device.handle(), 1, &write, 0, nullptr);
  }
  return sets;
}

VkShaderModule MakeModule(Device& device, const std::string& code) {
  std::vector<uint32_t> words(code.size() / kWord);
  std::memcpy(words.data(), code.data(), code.size());
  return device.Make(vkCreateShaderModule, vkDestroyShaderModule,
                     {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                      .codeSize = code.size(),
                      .pCode = words.data()});
}

VkPipeline MakePipeline(Device& device, const Inputs& inputs, VkShaderModule module,
                        const std::string& entry_point, VkPipelineLayout layout) {
  const VkSpecializationInfo specialization = {
      .mapEntryCount = static_cast<uint32_t>(inputs.constants.size()),
      .pMapEntries = inputs.constants.data(),
      .dataSize = inputs.constant_values.size(),
      .pData = inputs.constant_values.data()};
  return device.MakePipeline(
      {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
       .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                 .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                 .module = module,
                 .pName = entry_point.c_str(),
                 .pSpecializationInfo = &specialization},
       .layout = layout});
}

}  // namespace

void Dispatch(Device& device, const refract::Result& compiled, const Launch& launch) {
  const auto& entries = compiled.reflection.entry_points;
  const auto entry = std::ranges::find(entries, launch.entry_point, &refract::EntryPoint::name);
  if (entry == entries.end()) throw std::runtime_error("no entry point " + launch.entry_point);

  const Inputs inputs = Gather(device, compiled.reflection, *entry, launch);
  std::vector<VkDescriptorSetLayout> set_layouts;
  const std::vector<VkDescriptorSet> sets = MakeSets(device, inputs, set_layouts);
  VkPipelineLayout layout = device.MakePipelineLayout(
      set_layouts,
      {VK_SHADER_STAGE_COMPUTE_BIT, 0, static_cast<uint32_t>(inputs.push_constants.size())});
  VkPipeline pipeline =
      MakePipeline(device, inputs, MakeModule(device, compiled.code), entry->target_name, layout);

  device.Run([&](VkCommandBuffer commands) {
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    if (!sets.empty()) {
      vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, sets.size(),
                              sets.data(), 0, nullptr);
    }
    if (!inputs.push_constants.empty()) {
      vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                         inputs.push_constants.size(), inputs.push_constants.data());
    }
    vkCmdDispatch(commands, launch.workgroups[0], launch.workgroups[1], launch.workgroups[2]);
  });

  for (const Inputs::Descriptor& descriptor : inputs.descriptors) {
    std::copy_n(static_cast<const std::byte*>(descriptor.buffer.data), descriptor.read_back.size(),
                descriptor.read_back.begin());
  }
}
