#pragma once

#include <volk.h>
#include <vulkan/vulkan_beta.h>

#include <optional>
#include <string_view>
#include <vector>

#include "runtime/device.h"
#include "runtime/vulkan/subgroup_matrices.h"

namespace refract::runtime::vulkan {

// Memory that is as fast for the host as for the device.
inline constexpr VkMemoryPropertyFlags kSharedMemory =
    VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
    VK_MEMORY_PROPERTY_HOST_COHERENT_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT;

// What a physical device offers, of all that compiled code might use. Its structs point to each
// other, in the chain that vkCreateDevice takes to turn them on.
class Capabilities {
 public:
  Capabilities(VkInstance instance, VkPhysicalDevice device, const DeviceRequest& request);
  Capabilities(const Capabilities&) = delete;
  Capabilities& operator=(const Capabilities&) = delete;

  const VkPhysicalDeviceFeatures2& feature_chain() const { return core_; }
  const std::vector<const char*>& extensions() const { return extensions_; }
  const VkPhysicalDeviceProperties& properties() const { return properties_.properties; }
  const VkPhysicalDeviceLimits& limits() const { return properties().limits; }
  bool is_cpu() const { return properties().deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU; }
  bool IsAtLeast(uint32_t version) const { return version_ >= version; }
  // Returns a queue family that can compute, and prefers one that can also draw.
  uint32_t queue_family() const { return queue_family_; }
  bool has_buffer_addresses() const { return addresses_.bufferDeviceAddress; }
  // Looks a feature up by its member's name in Vulkan's feature structs.
  bool HasFeature(std::string_view name) const;
  // Whether the device reports, for each format, if code can read and write it without naming the
  // format.
  bool has_format_flags2() const { return has_format_flags2_; }

  // Returns the number of valid bits in a timestamp. It is 0 if the device's clock cannot be
  // calibrated against the host's.
  uint32_t timestamp_bits() const { return timestamp_bits_; }
  // Whether the driver reads the clock of HostTime together with the device's.
  bool reads_host_clock() const { return reads_host_clock_; }

  const VkPhysicalDeviceSubgroupProperties& subgroups() const { return subgroups_; }
  // All zeros without subgroupSizeControl.
  const VkPhysicalDeviceSubgroupSizeControlProperties& subgroup_sizes() const {
    return subgroup_sizes_;
  }
  bool CanRequireSubgroupSize(uint32_t size) const;
  const std::vector<SubgroupMatrixConfig>& matrix_configs() const { return matrix_configs_; }

  // What imported host memory must be aligned to, or 0 if none can be imported.
  size_t import_alignment() const { return host_import_.minImportedHostPointerAlignment; }

  // The first type that has the properties, of those whose bits are set in `allowed`.
  std::optional<uint32_t> FindMemoryType(VkMemoryPropertyFlags properties, uint32_t allowed) const;
  bool HasMemory(VkMemoryPropertyFlags properties) const;
  bool SharesHostMemory() const;

  DeviceInfo Describe() const;

 private:
  // Pass this as the version of an extension that never became part of core Vulkan.
  static constexpr uint32_t kNeverCore = UINT32_MAX;

  // Whether the device has the functionality, either because it has that version of Vulkan or
  // because it has the extension.
  bool Enable(const char* extension, uint32_t core_since = kNeverCore);
  void ReadFeatures(VkPhysicalDevice device);
  void ReadProperties(VkPhysicalDevice device);
  void ChooseQueue(VkPhysicalDevice device, bool only_computes);
  void ReadClocks(VkPhysicalDevice device);
  // Adds the struct to the chain, if the device has that extension.
  template <typename Features>
  void Chain(Features& features, VkStructureType type, const char* extension, uint32_t core_since);
  FeatureSet ListFeatures() const;
  Limits ListLimits() const;
  uint32_t CountComputeUnits() const;
  size_t MemorySize() const;

  std::vector<VkExtensionProperties> available_;
  std::vector<const char*> extensions_;
  uint32_t version_;
  uint32_t queue_family_ = 0;
  VkQueueFamilyProperties queue_ = {};
  uint32_t timestamp_bits_ = 0;
  bool reads_host_clock_ = false;
  bool has_format_flags2_ = false;
  std::vector<SubgroupMatrixConfig> matrix_configs_;

  VkPhysicalDeviceMemoryProperties memory_ = {};
  VkPhysicalDeviceProperties2 properties_ = {};
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): an id of 0 means unnamed.
  VkPhysicalDeviceDriverProperties driver_ = {};
  VkPhysicalDeviceMaintenance3Properties allocations_ = {};
  VkPhysicalDeviceMaintenance4Properties buffers_ = {.maxBufferSize = UINT64_MAX};
  VkPhysicalDeviceExternalMemoryHostPropertiesEXT host_import_ = {};
  VkPhysicalDeviceShaderCorePropertiesAMD amd_cores_ = {};
  VkPhysicalDeviceShaderSMBuiltinsPropertiesNV nvidia_cores_ = {};
  VkPhysicalDeviceFloatControlsProperties float_controls_ = {};
  VkPhysicalDeviceSubgroupProperties subgroups_ = {};
  VkPhysicalDeviceSubgroupSizeControlProperties subgroup_sizes_ = {};

  VkPhysicalDeviceFeatures2 core_ = {};
  VkPhysicalDevice8BitStorageFeatures storage8_ = {};
  VkPhysicalDevice16BitStorageFeatures storage16_ = {};
  VkPhysicalDeviceBufferDeviceAddressFeatures addresses_ = {};
  // A device that is not a portability subset has all of this.
  VkPhysicalDevicePortabilitySubsetFeaturesKHR portability_ = {
      .multisampleArrayImage = VK_TRUE, .mutableComparisonSamplers = VK_TRUE};
  VkPhysicalDeviceScalarBlockLayoutFeatures scalar_layout_ = {};
  VkPhysicalDeviceShaderDrawParametersFeatures draw_parameters_ = {};
  VkPhysicalDeviceMultiviewFeatures multiview_ = {};
  VkPhysicalDeviceFragmentShaderBarycentricFeaturesKHR barycentrics_ = {};
  VkPhysicalDeviceShaderAtomicInt64Features atomics64_ = {};
  VkPhysicalDeviceShaderDemoteToHelperInvocationFeatures demote_ = {};
  VkPhysicalDeviceShaderSubgroupUniformControlFlowFeaturesKHR reconvergence_ = {};
  VkPhysicalDeviceShaderIntegerDotProductFeatures integer_dot_ = {};
  VkPhysicalDeviceShaderFloat16Int8Features narrow_types_ = {};
  VkPhysicalDeviceShaderSubgroupExtendedTypesFeatures subgroup_types_ = {};
  VkPhysicalDeviceSubgroupSizeControlFeatures subgroup_size_control_ = {};
  VkPhysicalDeviceUniformBufferStandardLayoutFeatures uniform_layout_ = {};
  VkPhysicalDeviceDescriptorIndexingFeatures indexing_ = {};
  VkPhysicalDeviceVulkanMemoryModelFeatures memory_model_ = {};
  MatrixFeatures matrices_ = {};
};

}  // namespace refract::runtime::vulkan
