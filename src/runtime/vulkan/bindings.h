#pragma once

#include <volk.h>

#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "runtime/device.h"
#include "runtime/slots.h"
#include "runtime/vulkan/buffer.h"
#include "runtime/vulkan/context.h"

namespace refract::runtime::vulkan {

// The value of each specialization constant, by its id.
using Specialization = std::map<uint32_t, uint32_t>;

struct Layout {
  std::vector<Owned<VkDescriptorSetLayout>> sets;
  Owned<VkPipelineLayout> pipeline;
};

// All that a pipeline takes from outside in one launch: descriptors, push constants and
// specialization constants.
class Bindings {
 public:
  Bindings(Context& context, VkShaderStageFlags stages) : context_(context), stages_(stages) {}

  // Takes an argument for each of the entry point's resources.
  void Add(const EntryPoint& entry_point, Launch launch);
  // Creates the layout and fills the descriptor sets, after the last Add.
  void Finish();

  const Specialization& specialization() const { return specialization_; }
  std::shared_ptr<const Layout> layout() const { return layout_; }
  void Record(VkCommandBuffer commands, VkPipelineBindPoint bind_point) const;

 private:
  struct Descriptor {
    VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    VkDescriptorBufferInfo buffer = {};
    VkDescriptorImageInfo image = {};
  };

  void AddDescriptor(const FilledSlot& filled);
  Descriptor Describe(const FilledSlot& filled);
  void AddPushConstants(const Bytes& bytes);
  void AddSpecialization(const FilledSlot& filled);
  void CreateLayout();
  void AllocateSets();
  void WriteSets();

  Context& context_;
  VkShaderStageFlags stages_;

  std::vector<std::map<uint32_t, Descriptor>> descriptors_;  // By set, then by binding.
  std::deque<HostBuffer> blocks_;
  std::vector<Owned<VkSampler>> samplers_;
  Bytes push_constants_;
  Specialization specialization_;

  std::shared_ptr<Layout> layout_ = std::make_shared<Layout>();
  Owned<VkDescriptorPool> pool_;
  std::vector<VkDescriptorSet> sets_;
};

}  // namespace refract::runtime::vulkan
