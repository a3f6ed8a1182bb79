#pragma once

#include <absl/functional/function_ref.h>
#include <volk.h>

#include <cstdint>
#include <memory>
#include <vector>

#include "runtime/vulkan/logical_device.h"

namespace refract::runtime::vulkan {

// The memory that a command may write.
enum class Writes : bool { kAnyMemory, kDeviceMemory };

// A group of commands that are submitted together, and the objects that must stay alive until they
// are done. A batch is reused: call Begin, record commands, Submit and Retire, and then Begin
// again.
class Batch {
 public:
  // No batch has more commands than this.
  static constexpr uint32_t kCapacity = 256;

  explicit Batch(LogicalDevice& device);

  void Begin();
  void Submit(VkQueue queue);
  bool IsDone() const;
  void Wait() const;
  // Releases the objects that the batch kept alive. `clock` converts a reading of the device's
  // clock to a HostTime.
  void Retire(absl::FunctionRef<uint64_t(uint64_t ticks)> clock);

  // Makes what is recorded next wait for all before it.
  void StartCommand(Writes writes);
  // Orders the rest of this batch after all that was submitted before it.
  void WaitForEarlierBatches() const { RecordBarrier(VK_PIPELINE_STAGE_ALL_COMMANDS_BIT); }
  // A barrier at the end costs microseconds, and only the host needs it there. Without one, the
  // next batch must wait for this one, unless this one is known to be done.
  bool ends_in_barrier() const { return may_write_for_host_; }
  bool has_begun() const { return has_begun_; }
  Timestamp RecordTime();
  uint32_t size() const { return size_; }
  bool is_timed() const { return !times_.empty(); }
  bool ends_in_work() const { return ends_in_work_; }

  // A command uses these functions to record itself.
  VkCommandBuffer commands() const { return commands_; }
  // The set has at most that many descriptors.
  VkDescriptorSet AllocateSet(VkDescriptorSetLayout layout, uint32_t descriptors);
  void Keep(std::shared_ptr<const void> object) { kept_.push_back(std::move(object)); }

 private:
  void RecordBarrier(VkPipelineStageFlags later_stages) const;
  void AddDescriptorPool(uint32_t of_each_type);

  LogicalDevice& device_;
  Owned<VkCommandPool> command_pool_;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
  Owned<VkFence> fence_;
  uint32_t size_ = 0;
  bool has_work_ = false;  // Whether it has any command other than a timestamp.
  bool ends_in_work_ = false;
  bool may_write_for_host_ = false;
  bool has_begun_ = false;  // This is true from Begin until Submit.

  std::vector<Owned<VkDescriptorPool>> descriptor_pools_;
  size_t full_pools_ = 0;
  Owned<VkQueryPool> queries_;
  std::vector<std::shared_ptr<uint64_t>> times_;
  std::vector<std::shared_ptr<const void>> kept_;
};

}  // namespace refract::runtime::vulkan
