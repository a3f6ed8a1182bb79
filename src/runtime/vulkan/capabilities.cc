#include "runtime/vulkan/capabilities.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "runtime/vulkan/instance.h"

namespace refract::runtime::vulkan {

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

  properties_ = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &subgroups_};
  subgroups_.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES;
  subgroup_sizes_.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES;
  if (subgroup_size_control_.subgroupSizeControl) subgroups_.pNext = &subgroup_sizes_;
  float_controls_.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES;
  if (Enable(VK_KHR_SHADER_FLOAT_CONTROLS_EXTENSION_NAME)) {
    float_controls_.pNext = std::exchange(properties_.pNext, &float_controls_);
  }
  vkGetPhysicalDeviceProperties2(device, &properties_);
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
  return features;
}

DeviceInfo Capabilities::Describe() const {
  const VkPhysicalDeviceLimits& limits = properties().limits;
  return {.name = properties().deviceName,
          .target = Target::kSpirv,
          .features = ListFeatures(),
          .limits = {.workgroup_count = std::to_array(limits.maxComputeWorkGroupCount),
                     .workgroup_size = std::to_array(limits.maxComputeWorkGroupSize),
                     .workgroup_invocations = limits.maxComputeWorkGroupInvocations,
                     .workgroup_memory = limits.maxComputeSharedMemorySize,
                     .buffer_size = limits.maxStorageBufferRange,
                     .buffer_offset_alignment = std::max(limits.minStorageBufferOffsetAlignment,
                                                         limits.minUniformBufferOffsetAlignment)},
          .can_draw = limits.maxColorAttachments != 0};
}

}  // namespace refract::runtime::vulkan
