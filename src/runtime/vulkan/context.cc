#include "runtime/vulkan/context.h"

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

Context::Context(const DeviceRequest& request)
    : instance_(request.validate),
      physical_device_(Choose(instance_.PhysicalDevices(), request)),
      capabilities_(physical_device_) {
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                         .queueFamilyIndex = ChooseQueueFamily(physical_device_),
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
  vkGetDeviceQueue(device, queue.queueFamilyIndex, 0, &queue_);

  command_pool_ = Create("vkCreateCommandPool", vkCreateCommandPool, vkDestroyCommandPool,
                         {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                          .queueFamilyIndex = queue.queueFamilyIndex});
  const VkCommandBufferAllocateInfo commands = {
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
      .commandPool = command_pool_.get(),
      .commandBufferCount = 1};
  Check("vkAllocateCommandBuffers", vkAllocateCommandBuffers(device, &commands, &commands_));
}

Owned<VkDeviceMemory> Context::Allocate(const VkMemoryRequirements& requirements,
                                        VkMemoryPropertyFlags properties) {
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(physical_device_, &memory);
  const VkMemoryAllocateFlagsInfo addressable = {
      .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
      .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
    if ((requirements.memoryTypeBits >> type & 1) == 0) continue;
    if ((memory.memoryTypes[type].propertyFlags & properties) != properties) continue;
    return Create("vkAllocateMemory", vkAllocateMemory, vkFreeMemory,
                  {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                   .pNext = capabilities_.has_buffer_addresses() ? &addressable : nullptr,
                   .allocationSize = requirements.size,
                   .memoryTypeIndex = type});
  }
  throw DriverError("the Vulkan device has no memory of the type that a resource needs");
}

void Context::Submit(const std::function<void(VkCommandBuffer)>& record) {
  Check("vkResetCommandPool", vkResetCommandPool(device(), command_pool_.get(), 0));
  const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                          .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  Check("vkBeginCommandBuffer", vkBeginCommandBuffer(commands_, &begin));
  record(commands_);
  const VkMemoryBarrier barrier = {
      .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
      .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
      .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
  vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                       &barrier, 0, nullptr, 0, nullptr);
  Check("the recorded commands");
  Check("vkEndCommandBuffer", vkEndCommandBuffer(commands_));

  const VkSubmitInfo submission = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                   .commandBufferCount = 1,
                                   .pCommandBuffers = &commands_};
  Check("vkQueueSubmit", vkQueueSubmit(queue_, 1, &submission, VK_NULL_HANDLE));
  Check("vkQueueWaitIdle", vkQueueWaitIdle(queue_));
}

std::vector<std::string> DeviceNames(const std::vector<VkPhysicalDevice>& devices) {
  std::vector<std::string> names;
  names.reserve(devices.size());
  for (VkPhysicalDevice device : devices) names.emplace_back(PropertiesOf(device).deviceName);
  return names;
}

}  // namespace refract::runtime::vulkan
