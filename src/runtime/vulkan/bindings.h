#pragma once

#include <volk.h>

#include <compare>
#include <memory>
#include <vector>

#include "base/small_vector.h"
#include "runtime/device.h"
#include "runtime/slots.h"
#include "runtime/vulkan/buffer.h"
#include "runtime/vulkan/context.h"

namespace refract::runtime::vulkan {

struct SpecializationConstant {
  uint32_t id = 0;
  uint32_t value = 0;
  friend auto operator<=>(SpecializationConstant, SpecializationConstant) = default;
};
using Specialization = SmallVector<SpecializationConstant>;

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
  void Add(const EntryPoint& entry_point, const Launch& launch);
  // Takes a launch with only the fields that Program::Prepare reads. Those are enough to make a
  // pipeline, but not to record a dispatch.
  void Declare(const EntryPoint& entry_point, const Launch& launch);

  const Specialization& specialization() const { return specialization_; }
  // The layout is the same for every launch of the same entry points.
  Layout CreateLayout() const;
  void Record(Batch& batch, const Layout& layout, VkPipelineBindPoint bind_point) const;
  // Throws if the launch reports that the driver cut a loop short. This waits for the launch only
  // if its code can make such a report.
  void RequireWholeLoops() const;

 private:
  struct Descriptor {
    VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    VkDescriptorBufferInfo buffer = {};
    VkDescriptorImageInfo image = {};
    VkBufferView texels = VK_NULL_HANDLE;
    uint32_t set = 0;
    uint32_t binding = 0;
    uint32_t element = 0;
    uint32_t count = 1;             // The size of the binding's array.
    VkShaderStageFlags stages = 0;  // Those that use it.
  };

  // Returns the descriptor to fill, or null if another stage has added it already.
  Descriptor* AddDescriptor(Slot slot, const Resource* resource, Stage stage);
  // Whether this is the first of `descriptors_` that has its binding.
  bool LeadsBinding(const Descriptor& descriptor) const;
  void RequireDescriptorsWithinLimits() const;
  void Fill(Descriptor& descriptor, const FilledSlot& filled);
  VkDescriptorBufferInfo DescribeBuffer(const BufferRange& range, bool uniform) const;
  BufferRange Upload(const Bytes& bytes);
  void AddPushConstants(Bytes bytes);
  void AddSpecialization(const FilledSlot& filled);

  Context& context_;
  VkShaderStageFlags stages_;

  SmallVector<Descriptor> descriptors_;
  uint32_t set_count_ = 0;
  std::vector<std::unique_ptr<DeviceBuffer>> blocks_;
  std::vector<Buffer*> loop_reports_;  // These point into blocks_.
  Bytes push_constants_;
  Specialization specialization_;
};

}  // namespace refract::runtime::vulkan
