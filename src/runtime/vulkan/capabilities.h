#pragma once

#include <volk.h>

#include <optional>
#include <vector>

#include "runtime/device.h"

namespace refract::runtime::vulkan {

// Memory that is as fast for the host as for the device.
inline constexpr VkMemoryPropertyFlags kSharedMemory =
    VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
    VK_MEMORY_PROPERTY_HOST_COHERENT_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT;

// What a physical device offers, of all that compiled code might use. Its structs point to each
// other, in the chain that vkCreateDevice takes to turn them on.
class Capabilities {
 public:
  explicit Capabilities(VkPhysicalDevice device);
  Capabilities(const Capabilities&) = delete;
  Capabilities& operator=(const Capabilities&) = delete;

  const VkPhysicalDeviceFeatures2& feature_chain() const { return core_; }
  const std::vector<const char*>& extensions() const { return extensions_; }
  const VkPhysicalDeviceProperties& properties() const { return properties_.properties; }
  bool has_buffer_addresses() const { return addresses_.bufferDeviceAddress; }
  // Whether the device's clock can be read, and set against the host's.
  bool has_timestamps() const { return has_timestamps_; }
  bool CanRequireSubgroupSize(uint32_t size) const;

  // The first type that has the properties, of those whose bits are set in `allowed`.
  std::optional<uint32_t> FindMemoryType(VkMemoryPropertyFlags properties, uint32_t allowed) const;
  bool HasMemory(VkMemoryPropertyFlags properties) const;
  bool SharesHostMemory() const;

  DeviceInfo Describe() const;

 private:
  bool Enable(const char* extension);
  void ReadFeatures(VkPhysicalDevice device);
  void ReadProperties(VkPhysicalDevice device);
  // Adds the struct to the chain, if the device has that extension. Null stands for Vulkan 1.1.
  template <typename Features>
  void Chain(Features& features, VkStructureType type, const char* extension);
  FeatureSet ListFeatures() const;
  Limits ListLimits() const;
  uint32_t CountComputeUnits() const;
  size_t MemorySize() const;

  std::vector<VkExtensionProperties> available_;
  std::vector<const char*> extensions_;
  bool has_timestamps_ = false;

  VkPhysicalDeviceMemoryProperties memory_ = {};
  VkPhysicalDeviceProperties2 properties_ = {};
  VkPhysicalDeviceDriverProperties driver_ = {};
  VkPhysicalDeviceMaintenance3Properties allocations_ = {};
  VkPhysicalDeviceShaderCorePropertiesAMD amd_cores_ = {};
  VkPhysicalDeviceShaderSMBuiltinsPropertiesNV nvidia_cores_ = {};
  VkPhysicalDeviceFloatControlsProperties float_controls_ = {};
  VkPhysicalDeviceSubgroupProperties subgroups_ = {};
  VkPhysicalDeviceSubgroupSizeControlProperties subgroup_sizes_ = {};

  VkPhysicalDeviceFeatures2 core_ = {};
  VkPhysicalDevice8BitStorageFeatures storage8_ = {};
  VkPhysicalDevice16BitStorageFeatures storage16_ = {};
  VkPhysicalDeviceBufferDeviceAddressFeatures addresses_ = {};
  VkPhysicalDeviceScalarBlockLayoutFeatures scalar_layout_ = {};
  VkPhysicalDeviceShaderAtomicInt64Features atomics64_ = {};
  VkPhysicalDeviceShaderDemoteToHelperInvocationFeatures demote_ = {};
  VkPhysicalDeviceShaderFloat16Int8Features narrow_types_ = {};
  VkPhysicalDeviceShaderSubgroupExtendedTypesFeatures subgroup_types_ = {};
  VkPhysicalDeviceSubgroupSizeControlFeatures subgroup_size_control_ = {};
  VkPhysicalDeviceUniformBufferStandardLayoutFeatures uniform_layout_ = {};
};

}  // namespace refract::runtime::vulkan
