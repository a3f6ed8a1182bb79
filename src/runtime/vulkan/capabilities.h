#pragma once

#include <volk.h>

#include <vector>

#include "runtime/device.h"

namespace refract::runtime::vulkan {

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
  bool CanRequireSubgroupSize(uint32_t size) const;

  DeviceInfo Describe() const;

 private:
  bool Enable(const char* extension);
  // Adds the struct to the chain, if the device has that extension. Null stands for Vulkan 1.1.
  template <typename Features>
  void Chain(Features& features, VkStructureType type, const char* extension);
  FeatureSet ListFeatures() const;

  std::vector<VkExtensionProperties> available_;
  std::vector<const char*> extensions_;

  VkPhysicalDeviceProperties2 properties_ = {};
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
