#include "runtime/vulkan/capabilities.h"

#include <algorithm>
#include <string_view>
#include <thread>
#include <utility>

#include "runtime/vulkan/driver_identity.h"
#include "runtime/vulkan/instance.h"

namespace refract::runtime::vulkan {

namespace {

constexpr uint32_t kNvidia = 0x10DE;

}  // namespace

bool Capabilities::Enable(const char* extension) {
  const bool available = std::ranges::any_of(available_, [&](const VkExtensionProperties& offer) {
    return std::string_view(offer.extensionName) == extension;
  });
  if (available) extensions_.push_back(extension);
  return available;
}

template <typename Features>
void Capabilities::Chain(Features& features, VkStructureType type, const char* extension) {
  if (extension != nullptr && !Enable(extension)) return;
  features.sType = type;
  features.pNext = std::exchange(core_.pNext, &features);
}

Capabilities::Capabilities(VkPhysicalDevice device)
    : available_(
          Enumerate<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties, device, nullptr)) {
  ReadFeatures(device);
  ReadProperties(device);
  vkGetPhysicalDeviceMemoryProperties(device, &memory_);
  has_timestamps_ = properties().limits.timestampComputeAndGraphics &&
                    Enable(VK_EXT_CALIBRATED_TIMESTAMPS_EXTENSION_NAME);
}

void Capabilities::ReadFeatures(VkPhysicalDevice device) {
  Chain(storage8_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_8BIT_STORAGE_FEATURES,
        VK_KHR_8BIT_STORAGE_EXTENSION_NAME);
  Chain(storage16_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_16BIT_STORAGE_FEATURES, nullptr);
  Chain(addresses_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_BUFFER_DEVICE_ADDRESS_FEATURES,
        VK_KHR_BUFFER_DEVICE_ADDRESS_EXTENSION_NAME);
  Chain(scalar_layout_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SCALAR_BLOCK_LAYOUT_FEATURES,
        VK_EXT_SCALAR_BLOCK_LAYOUT_EXTENSION_NAME);
  Chain(atomics64_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_INT64_FEATURES,
        VK_KHR_SHADER_ATOMIC_INT64_EXTENSION_NAME);
  Chain(demote_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_DEMOTE_TO_HELPER_INVOCATION_FEATURES,
        VK_EXT_SHADER_DEMOTE_TO_HELPER_INVOCATION_EXTENSION_NAME);
  Chain(narrow_types_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES,
        VK_KHR_SHADER_FLOAT16_INT8_EXTENSION_NAME);
  Chain(subgroup_types_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SUBGROUP_EXTENDED_TYPES_FEATURES,
        VK_KHR_SHADER_SUBGROUP_EXTENDED_TYPES_EXTENSION_NAME);
  Chain(subgroup_size_control_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_FEATURES,
        VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME);
  Chain(uniform_layout_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_UNIFORM_BUFFER_STANDARD_LAYOUT_FEATURES,
        VK_KHR_UNIFORM_BUFFER_STANDARD_LAYOUT_EXTENSION_NAME);
  core_.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2;
  vkGetPhysicalDeviceFeatures2(device, &core_);
  // It costs time, and would hide a bounds check that the compiler forgot.
  core_.features.robustBufferAccess = VK_FALSE;
}

void Capabilities::ReadProperties(VkPhysicalDevice device) {
  const auto ask_if = [&](bool offered, auto& answer, VkStructureType type) {
    answer.sType = type;
    if (offered) answer.pNext = std::exchange(properties_.pNext, &answer);
  };
  ask_if(true, allocations_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES);
  ask_if(true, subgroups_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES);
  ask_if(PropertiesOf(device).apiVersion >= VK_API_VERSION_1_2 ||
             Enable(VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME),
         driver_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES);
  ask_if(subgroup_size_control_.subgroupSizeControl, subgroup_sizes_,
         VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES);
  ask_if(Enable(VK_KHR_SHADER_FLOAT_CONTROLS_EXTENSION_NAME), float_controls_,
         VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES);
  ask_if(Enable(VK_AMD_SHADER_CORE_PROPERTIES_EXTENSION_NAME), amd_cores_,
         VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CORE_PROPERTIES_AMD);
  ask_if(Enable(VK_NV_SHADER_SM_BUILTINS_EXTENSION_NAME), nvidia_cores_,
         VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SM_BUILTINS_PROPERTIES_NV);
  properties_.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2;
  vkGetPhysicalDeviceProperties2(device, &properties_);
}

std::optional<uint32_t> Capabilities::FindMemoryType(VkMemoryPropertyFlags properties,
                                                     uint32_t allowed) const {
  for (uint32_t type = 0; type < memory_.memoryTypeCount; ++type) {
    const bool suits = (memory_.memoryTypes[type].propertyFlags & properties) == properties;
    if (suits && (allowed >> type & 1) != 0) return type;
  }
  return std::nullopt;
}

bool Capabilities::HasMemory(VkMemoryPropertyFlags properties) const {
  return FindMemoryType(properties, UINT32_MAX).has_value();
}

bool Capabilities::SharesHostMemory() const {
  return properties().deviceType != VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU &&
         HasMemory(kSharedMemory);
}

size_t Capabilities::MemorySize() const {
  const uint32_t type = *FindMemoryType(VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, UINT32_MAX);
  return memory_.memoryHeaps[memory_.memoryTypes[type].heapIndex].size;
}

uint32_t Capabilities::CountComputeUnits() const {
  if (properties().deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) {
    return std::max(std::thread::hardware_concurrency(), 1U);
  }
  return std::max({nvidia_cores_.shaderSMCount,
                   amd_cores_.shaderEngineCount * amd_cores_.shaderArraysPerEngineCount *
                       amd_cores_.computeUnitsPerShaderArray,
                   1U});
}

bool Capabilities::CanRequireSubgroupSize(uint32_t size) const {
  return (subgroup_sizes_.requiredSubgroupSizeStages & VK_SHADER_STAGE_COMPUTE_BIT) != 0 &&
         size >= subgroup_sizes_.minSubgroupSize && size <= subgroup_sizes_.maxSubgroupSize;
}

FeatureSet Capabilities::ListFeatures() const {
  constexpr VkSubgroupFeatureFlags kSubgroupOperations =
      VK_SUBGROUP_FEATURE_BASIC_BIT | VK_SUBGROUP_FEATURE_VOTE_BIT |
      VK_SUBGROUP_FEATURE_ARITHMETIC_BIT | VK_SUBGROUP_FEATURE_BALLOT_BIT |
      VK_SUBGROUP_FEATURE_SHUFFLE_BIT | VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT |
      VK_SUBGROUP_FEATURE_QUAD_BIT;

  FeatureSet features = {Feature::kImages};
  const auto add_if = [&](bool present, Feature feature) {
    if (present) features.Add(feature);
  };
  add_if(narrow_types_.shaderFloat16, Feature::kFp16);
  add_if(core_.features.shaderFloat64, Feature::kFp64);
  add_if(narrow_types_.shaderInt8, Feature::kInt8);
  add_if(core_.features.shaderInt16, Feature::kInt16);
  add_if(core_.features.shaderInt64, Feature::kInt64);
  add_if(atomics64_.shaderBufferInt64Atomics && atomics64_.shaderSharedInt64Atomics,
         Feature::kInt64Atomics);
  add_if(storage8_.storageBuffer8BitAccess, Feature::kStorage8);
  add_if(storage16_.storageBuffer16BitAccess, Feature::kStorage16);
  add_if((subgroups_.supportedOperations & kSubgroupOperations) == kSubgroupOperations,
         Feature::kSubgroups);
  add_if(demote_.shaderDemoteToHelperInvocation, Feature::kDemote);
  add_if(
      float_controls_.shaderSignedZeroInfNanPreserveFloat32 &&
          (float_controls_.shaderSignedZeroInfNanPreserveFloat16 || !narrow_types_.shaderFloat16) &&
          (float_controls_.shaderSignedZeroInfNanPreserveFloat64 || !core_.features.shaderFloat64),
      Feature::kFloatControls);
  add_if(float_controls_.shaderRoundingModeRTEFloat32 &&
             (float_controls_.shaderRoundingModeRTEFloat16 || !narrow_types_.shaderFloat16) &&
             (float_controls_.shaderRoundingModeRTEFloat64 || !core_.features.shaderFloat64),
         Feature::kRoundToNearest);
  // The output asks this for halves and doubles together, and leaves floats to the driver.
  add_if(
      core_.features.shaderFloat64 && float_controls_.shaderDenormPreserveFloat64 &&
          float_controls_.shaderDenormPreserveFloat16 &&
          float_controls_.denormBehaviorIndependence != VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE,
      Feature::kSubnormals);
  // Vulkan has no query for this.
  add_if(properties().vendorID == kNvidia, Feature::kFusedFma);
  add_if(has_buffer_addresses(), Feature::kAddresses);
  return features;
}

Limits Capabilities::ListLimits() const {
  const VkPhysicalDeviceLimits& limits = properties().limits;
  return {.workgroup_count = std::to_array(limits.maxComputeWorkGroupCount),
          .workgroup_size = std::to_array(limits.maxComputeWorkGroupSize),
          .workgroup_invocations = limits.maxComputeWorkGroupInvocations,
          .workgroup_memory = limits.maxComputeSharedMemorySize,
          .buffer_size = limits.maxStorageBufferRange,
          .buffer_offset_alignment = std::max({limits.minStorageBufferOffsetAlignment,
                                               limits.minUniformBufferOffsetAlignment,
                                               limits.minTexelBufferOffsetAlignment}),
          .allocation_size = std::min<size_t>(allocations_.maxMemoryAllocationSize, MemorySize()),
          .texture_size_2d = std::min(limits.maxImageDimension1D, limits.maxImageDimension2D),
          .texture_size_3d = limits.maxImageDimension3D,
          .texture_size_buffer = limits.maxTexelBufferElements,
          .texture_layers = limits.maxImageArrayLayers,
          .buffers = limits.maxPerStageDescriptorStorageBuffers,
          .sampled_textures = limits.maxPerStageDescriptorSampledImages,
          .storage_textures = limits.maxPerStageDescriptorStorageImages,
          .samplers = limits.maxPerStageDescriptorSamplers};
}

DeviceInfo Capabilities::Describe() const {
  return {.name = properties().deviceName,
          .target = Target::kSpirv,
          .features = ListFeatures(),
          .driver = IdentifyDriver(properties(), driver_),
          .limits = ListLimits(),
          .can_draw = properties().limits.maxColorAttachments != 0,
          .is_cpu = properties().deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU,
          .shares_host_memory = SharesHostMemory(),
          .vendor_id = properties().vendorID,
          .compute_units = CountComputeUnits(),
          .subgroup_size = subgroups_.subgroupSize,
          .memory_size = MemorySize()};
}

}  // namespace refract::runtime::vulkan
