#pragma once

#include <absl/functional/function_ref.h>
#include <volk.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "runtime/vulkan/logical_device.h"

namespace refract::runtime::vulkan {

// What a command does, which decides the barriers around it. Each barrier costs microseconds, and
// a full one more than the others.
enum class Work : uint8_t {
  kOnDevice,  // A launch or a transfer that writes only memory which the host never reads.
  kForHost,   // Any other launch or transfer.
  kDrawing,   // Its batch has only draws, between two full barriers.
};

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
  void StartCommand(Work work);
  // Orders this batch's launches and transfers after those that were submitted before it. That is
  // needless if those are known to be done.
  void WaitForEarlierBatches() const;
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
  void AddDescriptorPool(uint32_t of_each_type);

  LogicalDevice& device_;
  Owned<VkCommandPool> command_pool_;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
  Owned<VkFence> fence_;
  uint32_t size_ = 0;
  // The last in the enum's order among its commands. It is empty if it has only timestamps.
  std::optional<Work> work_;
  bool ends_in_work_ = false;
  bool has_begun_ = false;  // This is true from Begin until Submit.

  std::vector<Owned<VkDescriptorPool>> descriptor_pools_;
  size_t full_pools_ = 0;
  Owned<VkQueryPool> queries_;
  std::vector<std::shared_ptr<uint64_t>> times_;
  std::vector<std::shared_ptr<const void>> kept_;
};

}  // namespace refract::runtime::vulkan
