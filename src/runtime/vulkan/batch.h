#pragma once

#include <absl/functional/function_ref.h>
#include <volk.h>

#include <cstdint>
#include <memory>
#include <vector>

#include "runtime/vulkan/logical_device.h"

namespace refract::runtime::vulkan {

// Commands that are submitted together, and all that must last until they are done. It goes round:
// Begin, commands, Submit, Retire.
class Batch {
 public:
  // No batch has more commands than this.
  static constexpr uint32_t kCapacity = 256;

  explicit Batch(LogicalDevice& device);

  void Begin();
  void Submit(VkQueue queue);
  bool IsDone() const;
  void Wait() const;
  // Lets go of what it kept. `clock` gives the time of a reading of the device's clock.
  void Retire(absl::FunctionRef<uint64_t(uint64_t ticks)> clock);

  // Makes what is recorded next wait for all before it.
  void StartCommand();
  Timestamp RecordTime();
  uint32_t size() const { return size_; }
  bool is_timed() const { return !times_.empty(); }
  bool ends_in_work() const { return ends_in_work_; }

  // For recording a command.
  VkCommandBuffer commands() const { return commands_; }
  VkDescriptorSet AllocateSet(VkDescriptorSetLayout layout);
  void Keep(std::shared_ptr<const void> object) { kept_.push_back(std::move(object)); }

 private:
  void RecordBarrier(VkPipelineStageFlags later_stages) const;
  void AddDescriptorPool();

  LogicalDevice& device_;
  Owned<VkCommandPool> command_pool_;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
  Owned<VkFence> fence_;
  uint32_t size_ = 0;
  bool has_work_ = false;  // A command other than a timestamp.
  bool ends_in_work_ = false;

  std::vector<Owned<VkDescriptorPool>> descriptor_pools_;
  size_t full_pools_ = 0;
  Owned<VkQueryPool> queries_;
  std::vector<std::shared_ptr<uint64_t>> times_;
  std::vector<std::shared_ptr<const void>> kept_;
};

}  // namespace refract::runtime::vulkan
