// The part of an engine that has nothing to do with Refract: a Vulkan device, and buffers on it.
#pragma once

#include <vulkan/vulkan.h>

#include <functional>
#include <vector>

// Throws std::runtime_error unless the Vulkan call succeeded.
void Require(VkResult result, const char* action);

// Memory that the host and the device both see.
struct Buffer {
  VkBuffer handle = VK_NULL_HANDLE;
  void* data = nullptr;
};

// The first Vulkan 1.1 device that can compute, with no optional feature enabled. What is made on
// it lasts as long as it does.
class Device {
 public:
  Device();

  VkDevice handle() const { return device_; }

  // Calls a vkCreate function, and its vkDestroy twin when this device goes.
  template <typename Info, typename Handle>
  Handle Make(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
              void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*), const Info& info) {
    Handle made = VK_NULL_HANDLE;
    Require(create(device_, &info, nullptr, &made), "create an object");
    Defer([=, device = device_] { destroy(device, made, nullptr); });
    return made;
  }

  Buffer MakeBuffer(VkDeviceSize size);
  VkPipeline MakePipeline(const VkComputePipelineCreateInfo& info);

  // Runs the commands that `record` gives, and waits until the host can read what they wrote.
  void Run(const std::function<void(VkCommandBuffer)>& record);

 private:
  // Runs its actions last to first, even if Device's constructor throws.
  struct Cleanup {
    ~Cleanup();
    std::vector<std::function<void()>> actions;
  };

  void Defer(std::function<void()> action) { cleanup_.actions.push_back(std::move(action)); }
  void ChoosePhysicalDevice(VkInstance instance);
  uint32_t HostVisibleMemoryType(uint32_t allowed_types) const;

  Cleanup cleanup_;
  VkPhysicalDevice physical_device_ = VK_NULL_HANDLE;
  uint32_t queue_family_ = 0;
  VkDevice device_ = VK_NULL_HANDLE;
};
