#include "runtime/vulkan/logical_device.h"

namespace refract::runtime::vulkan {
namespace {

VkPhysicalDevice Choose(const std::vector<VkPhysicalDevice>& devices,
                        const DeviceRequest& request) {
  return devices[ChooseDevice(DeviceNames(devices), request)];
}

// One that can also draw, if there is one.
uint32_t ChooseQueueFamily(VkPhysicalDevice device) {
  const auto families =
      Enumerate<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, device);
  constexpr VkQueueFlags kCompute = VK_QUEUE_COMPUTE_BIT;
  for (const VkQueueFlags wanted : {kCompute | VK_QUEUE_GRAPHICS_BIT, kCompute}) {
    for (uint32_t family = 0; family < families.size(); ++family) {
      if ((families[family].queueFlags & wanted) == wanted) return family;
    }
  }
  throw DriverError("the Vulkan device has no compute queue");
}

}  // namespace

LogicalDevice::LogicalDevice(const DeviceRequest& request)
    : instance_(request.validate),
      physical_device_(Choose(instance_.PhysicalDevices(), request)),
      capabilities_(physical_device_),
      queue_family_(ChooseQueueFamily(physical_device_)) {
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                         .queueFamilyIndex = queue_family_,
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

Owned<VkDeviceMemory> LogicalDevice::Allocate(const VkMemoryRequirements& requirements,
                                              VkMemoryPropertyFlags properties) {
  const std::optional<uint32_t> type =
      capabilities_.FindMemoryType(properties, requirements.memoryTypeBits);
  if (!type) throw DriverError("the Vulkan device has no memory of the type that a resource needs");
  const VkMemoryAllocateFlagsInfo addressable = {
      .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
      .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  return Create("vkAllocateMemory", vkAllocateMemory, vkFreeMemory,
                {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                 .pNext = capabilities_.has_buffer_addresses() ? &addressable : nullptr,
                 .allocationSize = requirements.size,
                 .memoryTypeIndex = *type});
}

std::vector<std::string> DeviceNames(const std::vector<VkPhysicalDevice>& devices) {
  std::vector<std::string> names;
  names.reserve(devices.size());
  for (VkPhysicalDevice device : devices) names.emplace_back(PropertiesOf(device).deviceName);
  return names;
}

}  // namespace refract::runtime::vulkan
