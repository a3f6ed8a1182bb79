#include "device.h"

#include <stdexcept>
#include <string>

void Require(VkResult result, const char* action) {
  if (result == VK_SUCCESS) return;
  throw std::runtime_error(std::string("Vulkan cannot ") + action + ": error " +
                           std::to_string(result));
}

void Device::Cleanup::RunDownTo(size_t count) {
  for (; actions.size() > count; actions.pop_back()) actions.back()();
}

Device::Device(VkQueueFlags queue_kind) {
  const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                         .apiVersion = VK_API_VERSION_1_1};
  const VkInstanceCreateInfo instance_info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                              .pApplicationInfo = &application};
  VkInstance instance = VK_NULL_HANDLE;
  Require(vkCreateInstance(&instance_info, nullptr, &instance), "find a driver");
  Defer([instance] { vkDestroyInstance(instance, nullptr); });

  ChoosePhysicalDevice(instance, queue_kind);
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

void Device::ChoosePhysicalDevice(VkInstance instance, VkQueueFlags queue_kind) {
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
      if ((families[family].queueFlags & queue_kind) == 0) continue;
      physical_device_ = device;
      queue_family_ = family;
      return;
    }
  }
  throw std::runtime_error("there is no Vulkan 1.1 device that has the right queue");
}

VkDeviceMemory Device::Allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags wanted) {
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(physical_device_, &memory);
  for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
    const bool allowed = (needs.memoryTypeBits >> type & 1) != 0;
    if (!allowed || (memory.memoryTypes[type].propertyFlags & wanted) != wanted) continue;
    return Make(vkAllocateMemory, vkFreeMemory,
                {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                 .allocationSize = needs.size,
                 .memoryTypeIndex = type});
  }
  throw std::runtime_error("the device has no memory of the right kind");
}

Buffer Device::MakeBuffer(VkDeviceSize size) {
  Buffer buffer;
  buffer.handle =
      Make(vkCreateBuffer, vkDestroyBuffer,
           {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
            .size = size,
            .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                     VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT});
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device_, buffer.handle, &needs);
  VkDeviceMemory memory =
      Allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
  Require(vkBindBufferMemory(device_, buffer.handle, memory, 0), "bind a buffer");
  Require(vkMapMemory(device_, memory, 0, VK_WHOLE_SIZE, 0, &buffer.data), "map a buffer");
  return buffer;
}

Image Device::MakeImage(VkFormat format, uint32_t width, uint32_t height, VkImageUsageFlags usage) {
  Image image;
  image.handle = Make(vkCreateImage, vkDestroyImage,
                      {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                       .imageType = VK_IMAGE_TYPE_2D,
                       .format = format,
                       .extent = {width, height, 1},
                       .mipLevels = 1,
                       .arrayLayers = 1,
                       .samples = VK_SAMPLE_COUNT_1_BIT,
                       .usage = usage});
  VkMemoryRequirements needs;
  vkGetImageMemoryRequirements(device_, image.handle, &needs);
  Require(vkBindImageMemory(device_, image.handle, Allocate(needs, 0), 0), "bind an image");
  image.view = Make(vkCreateImageView, vkDestroyImageView,
                    {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                     .image = image.handle,
                     .viewType = VK_IMAGE_VIEW_TYPE_2D,
                     .format = format,
                     .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}});
  return image;
}

VkDescriptorSetLayout Device::MakeSetLayout(
    std::span<const VkDescriptorSetLayoutBinding> bindings) {
  return Make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
              {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
               .bindingCount = static_cast<uint32_t>(bindings.size()),
               .pBindings = bindings.data()});
}

VkDescriptorSet Device::MakeSet(VkDescriptorSetLayout layout,
                                std::span<const VkDescriptorSetLayoutBinding> bindings) {
  // Even the pool of an empty set must have room for something.
  std::vector<VkDescriptorPoolSize> sizes = {{VK_DESCRIPTOR_TYPE_SAMPLER, 1}};
  for (const auto& binding : bindings) sizes.push_back({binding.descriptorType, 1});
  const VkDescriptorSetAllocateInfo allocation = {
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
      .descriptorPool = Make(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                             {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                              .maxSets = 1,
                              .poolSizeCount = static_cast<uint32_t>(sizes.size()),
                              .pPoolSizes = sizes.data()}),
      .descriptorSetCount = 1,
      .pSetLayouts = &layout};
  VkDescriptorSet set = VK_NULL_HANDLE;
  Require(vkAllocateDescriptorSets(device_, &allocation, &set), "allocate a set");
  return set;
}

VkPipelineLayout Device::MakePipelineLayout(std::span<const VkDescriptorSetLayout> sets,
                                            VkPushConstantRange push_constants) {
  return Make(vkCreatePipelineLayout, vkDestroyPipelineLayout,
              {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
               .setLayoutCount = static_cast<uint32_t>(sets.size()),
               .pSetLayouts = sets.data(),
               .pushConstantRangeCount = push_constants.size == 0 ? 0U : 1U,
               .pPushConstantRanges = &push_constants});
}

VkPipeline Device::MakeGraphicsPipeline(const VkGraphicsPipelineCreateInfo& info) {
  VkPipeline pipeline = VK_NULL_HANDLE;
  Require(vkCreateGraphicsPipelines(device_, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
          "create a pipeline");
  Defer([pipeline, device = device_] { vkDestroyPipeline(device, pipeline, nullptr); });
  return pipeline;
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
                                   .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                   .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0,
                       1, &to_host, 0, nullptr, 0, nullptr);
  Require(vkEndCommandBuffer(commands), "record commands");

  VkQueue queue = VK_NULL_HANDLE;
  vkGetDeviceQueue(device_, queue_family_, 0, &queue);
  const VkSubmitInfo submission = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                   .commandBufferCount = 1,
                                   .pCommandBuffers = &commands};
  Require(vkQueueSubmit(queue, 1, &submission, VK_NULL_HANDLE), "submit commands");
  Require(vkQueueWaitIdle(queue), "finish the commands");
}
