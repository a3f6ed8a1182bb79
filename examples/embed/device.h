// The part of an engine that has nothing to do with Refract: a Vulkan device, and objects on it.
#pragma once

#include <vulkan/vulkan.h>

#include <functional>
#include <span>
#include <vector>

// Throws std::runtime_error unless the Vulkan call succeeded.
void Require(VkResult result, const char* action);

// Memory that the host and the device both see.
struct Buffer {
  VkBuffer handle = VK_NULL_HANDLE;
  void* data = nullptr;
};

struct Image {
  VkImage handle = VK_NULL_HANDLE;
  VkImageView view = VK_NULL_HANDLE;
};

// The first Vulkan 1.1 device that has such a queue, with no optional feature enabled. What is made
// on it lasts as long as it does.
class Device {
 public:
  // When it goes, it destroys what the device has made since it came.
  class Scope {
   public:
    explicit Scope(Device& device) : device_(device), count_(device.cleanup_.actions.size()) {}
    ~Scope() { device_.cleanup_.RunDownTo(count_); }

   private:
    Device& device_;
    size_t count_;
  };

  explicit Device(VkQueueFlags queue_kind = VK_QUEUE_COMPUTE_BIT);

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
  Image MakeImage(VkFormat format, uint32_t width, uint32_t height, VkImageUsageFlags usage);
  VkDescriptorSetLayout MakeSetLayout(std::span<const VkDescriptorSetLayoutBinding> bindings);
  // `bindings` are those of the layout.
  VkDescriptorSet MakeSet(VkDescriptorSetLayout layout,
                          std::span<const VkDescriptorSetLayoutBinding> bindings);
  // The range of push constants may be empty.
  VkPipelineLayout MakePipelineLayout(std::span<const VkDescriptorSetLayout> sets,
                                      VkPushConstantRange push_constants);
  VkPipeline MakePipeline(const VkComputePipelineCreateInfo& info);
  VkPipeline MakeGraphicsPipeline(const VkGraphicsPipelineCreateInfo& info);

  // Runs the commands that `record` gives, and waits until the host can read what they wrote.
  void Run(const std::function<void(VkCommandBuffer)>& record);

 private:
  // Runs its actions last to first, even if Device's constructor throws.
  struct Cleanup {
    ~Cleanup() { RunDownTo(0); }
    void RunDownTo(size_t count);
    std::vector<std::function<void()>> actions;
  };

  void Defer(std::function<void()> action) { cleanup_.actions.push_back(std::move(action)); }
  void ChoosePhysicalDevice(VkInstance instance, VkQueueFlags queue_kind);
  VkDeviceMemory Allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags wanted);

  Cleanup cleanup_;
  VkPhysicalDevice physical_device_ = VK_NULL_HANDLE;
  uint32_t queue_family_ = 0;
  VkDevice device_ = VK_NULL_HANDLE;
};
