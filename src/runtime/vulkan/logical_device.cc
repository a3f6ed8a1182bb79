#include "runtime/vulkan/logical_device.h"

#include "base/concat.h"
#include "platform/machine.h"

namespace refract::runtime::vulkan {
namespace {

VkPhysicalDevice Choose(const std::vector<VkPhysicalDevice>& devices,
                        const DeviceRequest& request) {
  return devices[ChooseDevice(DeviceNames(devices), request)];
}

}  // namespace

LogicalDevice::LogicalDevice(const DeviceRequest& request)
    : instance_(request.validate),
      physical_device_(Choose(instance_.PhysicalDevices(), request)),
      capabilities_(instance_.handle(), physical_device_, request) {
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                         .queueFamilyIndex = queue_family(),
                                         .queueCount = 1,
                                         .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
      .pNext = &capabilities_.feature_chain(),
      .queueCreateInfoCount = 1,
      .pQueueCreateInfos = &queue,
      .enabledExtensionCount = static_cast<uint32_t>(capabilities_.extensions().size()),
      .ppEnabledExtensionNames = capabilities_.extensions().data()};
  VkDevice device = VK_NULL_HANDLE;
  Check("vkCreateDevice", vkCreateDevice(physical_device_, &info, nullptr, &device));
  device_ = {device, [](VkDevice old) { vkDestroyDevice(old, nullptr); }};
}

void LogicalDevice::RequireDriver() const {
  if (!HasDriver())
    throw DriverError("the process is exiting, and the Vulkan driver has shut down");
}

void LogicalDevice::RequireCompiler() const {
  if (shutdown_ == Shutdown::kNothing) return;
  throw DriverError("the process is exiting, and the Vulkan driver's compiler has shut down");
}

void LogicalDevice::CountAllocation(size_t size) {
  const std::lock_guard lock(allocations_mutex_);
  if (allocation_count_ == capabilities_.limits().maxMemoryAllocationCount) {
    throw OutOfMemory(Concat("the device allows only ", allocation_count_, " allocations"));
  }
  // A driver for the CPU grants any size, because it commits pages only when they are written. The
  // system would kill the process then, so we refuse now.
  if (capabilities_.is_cpu() && allocated_bytes_ + size > platform::SizeOfPhysicalMemory()) {
    throw OutOfMemory("the allocations would be more than the machine's memory");
  }
  ++allocation_count_;
  allocated_bytes_ += size;
}

void LogicalDevice::CountRelease(size_t size) {
  const std::lock_guard lock(allocations_mutex_);
  --allocation_count_;
  allocated_bytes_ -= size;
}

Owned<VkDeviceMemory> LogicalDevice::Allocate(const VkMemoryAllocateInfo& info) {
  const size_t size = info.allocationSize;
  CountAllocation(size);
  try {
    Owned<VkDeviceMemory> memory = Create("vkAllocateMemory", vkAllocateMemory, vkFreeMemory, info);
    const auto release = [this, size, destroy = memory.get_deleter()](VkDeviceMemory old) {
      destroy(old);
      CountRelease(size);
    };
    return {memory.release(), release};
  } catch (...) {
    CountRelease(size);
    throw;
  }
}

std::vector<std::string> DeviceNames(const std::vector<VkPhysicalDevice>& devices) {
  std::vector<std::string> names;
  names.reserve(devices.size());
  for (VkPhysicalDevice device : devices) names.emplace_back(PropertiesOf(device).deviceName);
  return names;
}

}  // namespace refract::runtime::vulkan
