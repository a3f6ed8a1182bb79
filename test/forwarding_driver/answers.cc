// What the physical device says of itself.

#include <array>

#include "forwarding.h"

namespace refract::forwarding {
namespace {

// The struct of that type in a chain, or null.
template <typename Struct>
Struct* Find(void* chain, VkStructureType type) {
  auto* link = static_cast<VkBaseOutStructure*>(chain);
  while (link != nullptr && link->sType != type) link = link->pNext;
  return reinterpret_cast<Struct*>(link);
}

void Shrink(VkPhysicalDeviceLimits& limits) {
  limits.maxBoundDescriptorSets = 4;
  limits.maxComputeSharedMemorySize = 16384 + 64;
  limits.maxComputeWorkGroupInvocations = 128;
  limits.maxComputeWorkGroupSize[0] = limits.maxComputeWorkGroupSize[1] = 128;
  limits.maxComputeWorkGroupSize[2] = 64;
  limits.maxImageDimension1D = limits.maxImageDimension2D = 4096;
  limits.maxMemoryAllocationCount = 24;
  limits.maxPerStageDescriptorSampledImages = 16;
  limits.maxPerStageDescriptorStorageBuffers = 4;
  limits.maxPerStageDescriptorStorageImages = 4;
  limits.maxPushConstantsSize = 128;
  limits.minStorageBufferOffsetAlignment = 256;
  limits.minTexelBufferOffsetAlignment = 256;
  limits.minUniformBufferOffsetAlignment = 256;
}

void Change(VkPhysicalDeviceProperties& properties) {
  if (Has("small")) Shrink(properties.limits);
  if (Has("wide")) properties.limits.maxStorageBufferRange = UINT32_MAX;
  if (Has("vulkan1.1")) properties.apiVersion = VK_API_VERSION_1_1;
  if (Has("discrete")) properties.deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
}

void GetPhysicalDeviceProperties(VkPhysicalDevice device, VkPhysicalDeviceProperties* properties) {
  Forward<GetPhysicalDeviceProperties>(device, properties);
  Change(*properties);
}

void GetPhysicalDeviceProperties2(VkPhysicalDevice device, VkPhysicalDeviceProperties2* chain) {
  Forward<GetPhysicalDeviceProperties2>(device, chain);
  Change(chain->properties);
  auto* subgroups = Find<VkPhysicalDeviceSubgroupProperties>(
      chain, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES);
  if (subgroups != nullptr && Has("plain")) {
    subgroups->supportedOperations = VK_SUBGROUP_FEATURE_BASIC_BIT | VK_SUBGROUP_FEATURE_VOTE_BIT;
    subgroups->supportedStages = VK_SHADER_STAGE_COMPUTE_BIT;
  }
  if (!Has("small")) return;
  if (auto* memory = Find<VkPhysicalDeviceMaintenance3Properties>(
          chain, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES)) {
    memory->maxMemoryAllocationSize = kSmallAllocation;
  }
  if (auto* buffers = Find<VkPhysicalDeviceMaintenance4Properties>(
          chain, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_4_PROPERTIES)) {
    buffers->maxBufferSize = kSmallBuffer;
  }
  if (auto* sizes = Find<VkPhysicalDeviceSubgroupSizeControlProperties>(
          chain, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES)) {
    sizes->maxComputeWorkgroupSubgroups = 2;
  }
}

void GetPhysicalDeviceFeatures2(VkPhysicalDevice device, VkPhysicalDeviceFeatures2* chain) {
  Forward<GetPhysicalDeviceFeatures2>(device, chain);
  if (!Has("plain")) return;
  VkPhysicalDeviceFeatures& features = chain->features;
  features.dualSrcBlend = features.fragmentStoresAndAtomics = features.geometryShader = VK_FALSE;
  features.imageCubeArray = features.sampleRateShading = features.shaderClipDistance = VK_FALSE;
  features.shaderStorageImageReadWithoutFormat = VK_FALSE;
  features.shaderStorageImageWriteWithoutFormat = VK_FALSE;
}

void GetPhysicalDeviceQueueFamilyProperties(VkPhysicalDevice device, uint32_t* count,
                                            VkQueueFamilyProperties* families) {
  Forward<GetPhysicalDeviceQueueFamilyProperties>(device, count, families);
  if (families != nullptr && Has("narrow_clock")) families->timestampValidBits = kNarrowClockBits;
}

VkResult GetPhysicalDeviceCalibrateableTimeDomainsEXT(VkPhysicalDevice device, uint32_t* count,
                                                      VkTimeDomainEXT* clocks) {
  if (!Has("lone_clock")) {
    return Forward<GetPhysicalDeviceCalibrateableTimeDomainsEXT>(device, count, clocks);
  }
  *count = 1;
  if (clocks != nullptr) *clocks = VK_TIME_DOMAIN_DEVICE_EXT;
  return VK_SUCCESS;
}

VkResult EnumerateDeviceExtensionProperties(VkPhysicalDevice device, const char* layer,
                                            uint32_t* count, VkExtensionProperties* extensions) {
  if (!Has("core_only")) {
    return Forward<EnumerateDeviceExtensionProperties>(device, layer, count, extensions);
  }
  *count = 0;
  return VK_SUCCESS;
}

}  // namespace

std::span<const Hook> AnswerHooks() {
  static const std::array hooks = {
      REFRACT_HOOK(EnumerateDeviceExtensionProperties),
      REFRACT_HOOK(GetPhysicalDeviceCalibrateableTimeDomainsEXT),
      REFRACT_HOOK(GetPhysicalDeviceFeatures2),
      REFRACT_HOOK(GetPhysicalDeviceProperties),
      REFRACT_HOOK(GetPhysicalDeviceProperties2),
      REFRACT_HOOK(GetPhysicalDeviceQueueFamilyProperties),
  };
  return hooks;
}

}  // namespace refract::forwarding
