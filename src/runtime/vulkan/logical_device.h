#pragma once

#include <volk.h>

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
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
  uint32_t queue_family() const { return capabilities_.queue_family(); }
  const Capabilities& capabilities() const { return capabilities_; }

  void Check(std::string_view call, VkResult result = VK_SUCCESS) { instance_.Check(call, result); }

  // See Device::PrepareForExit. At exit a GPU's driver unloads itself, and crashes if it is called
  // afterwards. A driver for the CPU loses only its compiler.
  void PrepareForExit(Shutdown what) { shutdown_ = what; }
  bool HasDriver() const { return shutdown_ < Shutdown::kDriver || capabilities_.is_cpu(); }
  void RequireDriver() const;
  void RequireCompiler() const;

  template <typename Handle>
  Owned<Handle> Own(Handle handle,
                    void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*)) const {
    return {handle, [this, destroy](Handle old) {
              if (MayDestroy()) destroy(device(), old, nullptr);
            }};
  }

  // Calls one of the vkCreate functions, which `call` names.
  template <typename Info, typename Handle>
  Owned<Handle> Create(std::string_view call,
                       VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*,
                                          Handle*),
                       void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*),
                       const std::type_identity_t<Info>& info) {
    RequireDriver();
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
    RequireCompiler();
    VkPipeline handle = VK_NULL_HANDLE;
    const VkResult result = create(device(), VK_NULL_HANDLE, 1, &info, nullptr, &handle);
    Owned<VkPipeline> pipeline = Own(handle, vkDestroyPipeline);
    Check(call, result);
    return pipeline;
  }

  // Throws OutOfMemory for more allocations than the device allows, which its driver need not
  // check.
  Owned<VkDeviceMemory> Allocate(const VkMemoryAllocateInfo& info);

 private:
  // A GPU's pipelines may belong to its compiler, and the system is about to free them anyway.
  bool MayDestroy() const { return shutdown_ == Shutdown::kNothing || capabilities_.is_cpu(); }
  void CountAllocation(size_t size);
  void CountRelease(size_t size);

  Instance instance_;
  VkPhysicalDevice physical_device_;
  Capabilities capabilities_;
  Owned<VkDevice> device_;
  std::atomic<Shutdown> shutdown_ = Shutdown::kNothing;

  std::mutex allocations_mutex_;
  uint32_t allocation_count_ = 0;
  size_t allocated_bytes_ = 0;
};

std::vector<std::string> DeviceNames(const std::vector<VkPhysicalDevice>& devices);

}  // namespace refract::runtime::vulkan
