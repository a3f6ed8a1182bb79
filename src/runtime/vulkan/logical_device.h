#pragma once

#include <volk.h>

#include <functional>
#include <memory>
#include <string_view>
#include <type_traits>

#include "runtime/device.h"
#include "runtime/vulkan/capabilities.h"
#include "runtime/vulkan/instance.h"

namespace refract::runtime::vulkan {

// A Vulkan handle that destroys its object.
template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, std::function<void(Handle)>>;

// A device with one queue, and the checked creation of its objects.
class LogicalDevice {
 public:
  explicit LogicalDevice(const DeviceRequest& request);

  VkPhysicalDevice physical_device() const { return physical_device_; }
  VkDevice device() const { return device_.get(); }
  uint32_t queue_family() const { return queue_family_; }
  const Capabilities& capabilities() const { return capabilities_; }

  void Check(std::string_view call, VkResult result = VK_SUCCESS) { instance_.Check(call, result); }

  template <typename Handle>
  Owned<Handle> Own(Handle handle,
                    void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*)) const {
    return {handle, [device = device(), destroy](Handle old) { destroy(device, old, nullptr); }};
  }

  // Calls one of the vkCreate functions, which `call` names.
  template <typename Info, typename Handle>
  Owned<Handle> Create(std::string_view call,
                       VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*,
                                          Handle*),
                       void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*),
                       const std::type_identity_t<Info>& info) {
    Handle handle = VK_NULL_HANDLE;
    const VkResult result = create(device(), &info, nullptr, &handle);
    Owned<Handle> owned = Own(result == VK_SUCCESS ? handle : VK_NULL_HANDLE, destroy);
    Check(call, result);
    return owned;
  }

  template <typename Info>
  Owned<VkPipeline> CreatePipeline(std::string_view call,
                                   VkResult (*create)(VkDevice, VkPipelineCache, uint32_t,
                                                      const Info*, const VkAllocationCallbacks*,
                                                      VkPipeline*),
                                   const std::type_identity_t<Info>& info) {
    VkPipeline handle = VK_NULL_HANDLE;
    const VkResult result = create(device(), VK_NULL_HANDLE, 1, &info, nullptr, &handle);
    Owned<VkPipeline> pipeline = Own(handle, vkDestroyPipeline);
    Check(call, result);
    return pipeline;
  }

  Owned<VkDeviceMemory> Allocate(const VkMemoryRequirements& requirements,
                                 VkMemoryPropertyFlags properties);

 private:
  Instance instance_;
  VkPhysicalDevice physical_device_;
  Capabilities capabilities_;
  uint32_t queue_family_;
  Owned<VkDevice> device_;
};

std::vector<std::string> DeviceNames(const std::vector<VkPhysicalDevice>& devices);

}  // namespace refract::runtime::vulkan
