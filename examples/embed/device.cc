#include "device.h"

#include <stdexcept>
#include <string>

void Require(VkResult result, const char* action) {
  if (result == VK_SUCCESS) return;
  throw std::runtime_error(std::string("Vulkan cannot ") + action + ": error " +
                           std::to_string(result));
}

Device::Cleanup::~Cleanup() {
  for (; !actions.empty(); actions.pop_back()) actions.back()();
}

Device::Device() {
  const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                         .apiVersion = VK_API_VERSION_1_1};
  const VkInstanceCreateInfo instance_info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                              .pApplicationInfo = &application};
  VkInstance instance = VK_NULL_HANDLE;
  Require(vkCreateInstance(&instance_info, nullptr, &instance), "find a driver");
  Defer([instance] { vkDestroyInstance(instance, nullptr); });

  ChoosePhysicalDevice(instance);
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                         .queueFamilyIndex = queue_family_,
                                         .queueCount = 1,
                                         .pQueuePriorities = &priority};
  const VkDeviceCreateInfo device_info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                          .queueCreateInfoCount = 1,
                                          .pQueueCreateInfos = &queue};
  Require(vkCreateDevice(physical_device_, &device_info, nullptr, &device_), "open the device");
  Defer([device = device_] { vkDestroyDevice(device, nullptr); });
}

void Device::ChoosePhysicalDevice(VkInstance instance) {
  uint32_t count = 0;
  Require(vkEnumeratePhysicalDevices(instance, &count, nullptr), "count the devices");
  std::vector<VkPhysicalDevice> devices(count);
  Require(vkEnumeratePhysicalDevices(instance, &count, devices.data()), "list the devices");

  for (VkPhysicalDevice device : devices) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(device, &properties);
    if (properties.apiVersion < VK_API_VERSION_1_1) continue;

    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families.data());
    for (uint32_t family = 0; family < count; ++family) {
      if ((families[family].queueFlags & VK_QUEUE_COMPUTE_BIT) == 0) continue;
      physical_device_ = device;
      queue_family_ = family;
      return;
    }
  }
  throw std::runtime_error("there is no Vulkan 1.1 device that can compute");
}

uint32_t Device::HostVisibleMemoryType(uint32_t allowed_types) const {
  constexpr VkMemoryPropertyFlags kWanted =
      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(physical_device_, &memory);
  for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
    const bool allowed = (allowed_types >> type & 1) != 0;
    if (allowed && (memory.memoryTypes[type].propertyFlags & kWanted) == kWanted) return type;
  }
  throw std::runtime_error("the device has no memory that the host can see");
}

Buffer Device::MakeBuffer(VkDeviceSize size) {
  Buffer buffer;
  buffer.handle =
      Make(vkCreateBuffer, vkDestroyBuffer,
           {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
            .size = size,
            .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT});
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device_, buffer.handle, &needs);
  VkDeviceMemory memory = Make(vkAllocateMemory, vkFreeMemory,
                               {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                .allocationSize = needs.size,
                                .memoryTypeIndex = HostVisibleMemoryType(needs.memoryTypeBits)});
  Require(vkBindBufferMemory(device_, buffer.handle, memory, 0), "bind a buffer");
  Require(vkMapMemory(device_, memory, 0, VK_WHOLE_SIZE, 0, &buffer.data), "map a buffer");
  return buffer;
}

VkPipeline Device::MakePipeline(const VkComputePipelineCreateInfo& info) {
  VkPipeline pipeline = VK_NULL_HANDLE;
  Require(vkCreateComputePipelines(device_, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
          "create a pipeline");
  Defer([pipeline, device = device_] { vkDestroyPipeline(device, pipeline, nullptr); });
  return pipeline;
}

void Device::Run(const std::function<void(VkCommandBuffer)>& record) {
  const VkCommandBufferAllocateInfo allocation = {
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
      .commandPool = Make(
          vkCreateCommandPool, vkDestroyCommandPool,
          {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = queue_family_}),
      .commandBufferCount = 1};
  VkCommandBuffer commands = VK_NULL_HANDLE;
  Require(vkAllocateCommandBuffers(device_, &allocation, &commands), "allocate commands");

  const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  Require(vkBeginCommandBuffer(commands, &begin), "record commands");
  record(commands);
  const VkMemoryBarrier to_host = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                   .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                                   .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_HOST_BIT,
                       0, 1, &to_host, 0, nullptr, 0, nullptr);
  Require(vkEndCommandBuffer(commands), "record commands");

  VkQueue queue = VK_NULL_HANDLE;
  vkGetDeviceQueue(device_, queue_family_, 0, &queue);
  const VkSubmitInfo submission = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                   .commandBufferCount = 1,
                                   .pCommandBuffers = &commands};
  Require(vkQueueSubmit(queue, 1, &submission, VK_NULL_HANDLE), "submit commands");
  Require(vkQueueWaitIdle(queue), "finish the commands");
}
