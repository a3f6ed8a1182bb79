#include "runtime/vulkan/capabilities.h"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <thread>
#include <utility>

#include "runtime/kernel_slots.h"
#include "runtime/vulkan/driver_identity.h"
#include "runtime/vulkan/instance.h"

namespace refract::runtime::vulkan {

namespace {

constexpr uint32_t kNvidia = 0x10DE;
constexpr uint32_t kLargestSubgroup = 128;
constexpr uint32_t kVulkan11 = VK_API_VERSION_1_1;
constexpr uint32_t kVulkan12 = VK_API_VERSION_1_2;
constexpr uint32_t kVulkan13 = VK_API_VERSION_1_3;
// Vulkan's headers define this name only if the beta extensions are enabled.
constexpr auto kPortabilityFeatures = static_cast<VkStructureType>(1000163000);

}  // namespace

bool Capabilities::Enable(const char* extension, uint32_t core_since) {
  if (IsAtLeast(core_since)) return true;
  const bool available = std::ranges::any_of(available_, [&](const VkExtensionProperties& offer) {
    return std::string_view(offer.extensionName) == extension;
  });
  if (available) extensions_.push_back(extension);
  return available;
}

template <typename Features>
void Capabilities::Chain(Features& features, VkStructureType type, const char* extension,
                         uint32_t core_since) {
  if (!Enable(extension, core_since)) return;
  features.sType = type;
  features.pNext = std::exchange(core_.pNext, &features);
}

Capabilities::Capabilities(VkInstance instance, VkPhysicalDevice device,
                           const DeviceRequest& request)
    : available_(
          Enumerate<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties, device, nullptr)),
      version_(PropertiesOf(device).apiVersion) {
  if (!request.validate || LayerKnowsMatrices())
    Chain(matrices_, kMatrixFeaturesType, kMatrixExtension, kNeverCore);
  ReadFeatures(device);
  if (matrices_.cooperativeMatrix && memory_model_.vulkanMemoryModel)
    matrix_configs_ = ListMatrixConfigs(device, instance);
  ReadProperties(device);
  ChooseQueue(device, request.only_computes);
  ReadClocks(device);
  vkGetPhysicalDeviceMemoryProperties(device, &memory_);
  has_format_flags2_ = Enable(VK_KHR_FORMAT_FEATURE_FLAGS_2_EXTENSION_NAME, kVulkan13);
}

void Capabilities::ReadFeatures(VkPhysicalDevice device) {
  Chain(storage8_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_8BIT_STORAGE_FEATURES,
        VK_KHR_8BIT_STORAGE_EXTENSION_NAME, kVulkan12);
  Chain(storage16_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_16BIT_STORAGE_FEATURES,
        VK_KHR_16BIT_STORAGE_EXTENSION_NAME, kVulkan11);
  Chain(addresses_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_BUFFER_DEVICE_ADDRESS_FEATURES,
        VK_KHR_BUFFER_DEVICE_ADDRESS_EXTENSION_NAME, kVulkan12);
  Chain(draw_parameters_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_DRAW_PARAMETERS_FEATURES,
        VK_KHR_SHADER_DRAW_PARAMETERS_EXTENSION_NAME, kVulkan11);
  Chain(multiview_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTIVIEW_FEATURES,
        VK_KHR_MULTIVIEW_EXTENSION_NAME, kVulkan11);
  Chain(barycentrics_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_SHADER_BARYCENTRIC_FEATURES_KHR,
        VK_KHR_FRAGMENT_SHADER_BARYCENTRIC_EXTENSION_NAME, kNeverCore);
  Chain(scalar_layout_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SCALAR_BLOCK_LAYOUT_FEATURES,
        VK_EXT_SCALAR_BLOCK_LAYOUT_EXTENSION_NAME, kVulkan12);
  Chain(atomics64_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_INT64_FEATURES,
        VK_KHR_SHADER_ATOMIC_INT64_EXTENSION_NAME, kVulkan12);
  Chain(demote_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_DEMOTE_TO_HELPER_INVOCATION_FEATURES,
        VK_EXT_SHADER_DEMOTE_TO_HELPER_INVOCATION_EXTENSION_NAME, kVulkan13);
  Chain(integer_dot_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_INTEGER_DOT_PRODUCT_FEATURES,
        VK_KHR_SHADER_INTEGER_DOT_PRODUCT_EXTENSION_NAME, kVulkan13);
  Chain(narrow_types_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES,
        VK_KHR_SHADER_FLOAT16_INT8_EXTENSION_NAME, kVulkan12);
  Chain(subgroup_types_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SUBGROUP_EXTENDED_TYPES_FEATURES,
        VK_KHR_SHADER_SUBGROUP_EXTENDED_TYPES_EXTENSION_NAME, kVulkan12);
  Chain(subgroup_size_control_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_FEATURES,
        VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME, kVulkan13);
  Chain(reconvergence_,
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_FEATURES_KHR,
        VK_KHR_SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_EXTENSION_NAME, kNeverCore);
  Chain(uniform_layout_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_UNIFORM_BUFFER_STANDARD_LAYOUT_FEATURES,
        VK_KHR_UNIFORM_BUFFER_STANDARD_LAYOUT_EXTENSION_NAME, kVulkan12);
  Chain(indexing_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DESCRIPTOR_INDEXING_FEATURES,
        VK_EXT_DESCRIPTOR_INDEXING_EXTENSION_NAME, kVulkan12);
  // Only subgroup matrices need this model.
  if (matrices_.sType == kMatrixFeaturesType) {
    Chain(memory_model_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_MEMORY_MODEL_FEATURES,
          VK_KHR_VULKAN_MEMORY_MODEL_EXTENSION_NAME, kVulkan12);
  }
  Chain(portability_, kPortabilityFeatures, VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME, kNeverCore);
  core_.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2;
  vkGetPhysicalDeviceFeatures2(device, &core_);
  // Robust buffer access costs time, and would hide a bounds check that the compiler forgot.
  core_.features.robustBufferAccess = VK_FALSE;
  matrices_.cooperativeMatrixRobustBufferAccess = VK_FALSE;
}

void Capabilities::ReadProperties(VkPhysicalDevice device) {
  const auto ask_if = [&](bool offered, auto& answer, VkStructureType type) {
    answer.sType = type;
    if (offered) answer.pNext = std::exchange(properties_.pNext, &answer);
  };
  ask_if(true, allocations_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES);
  ask_if(true, subgroups_, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES);
  ask_if(Enable(VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME, kVulkan12), driver_,
         VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES);
  ask_if(Enable(VK_KHR_MAINTENANCE_4_EXTENSION_NAME, kVulkan13), buffers_,
         VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_4_PROPERTIES);
  ask_if(Enable(VK_EXT_EXTERNAL_MEMORY_HOST_EXTENSION_NAME), host_import_,
         VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_MEMORY_HOST_PROPERTIES_EXT);
  ask_if(subgroup_size_control_.subgroupSizeControl, subgroup_sizes_,
         VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES);
  ask_if(Enable(VK_KHR_SHADER_FLOAT_CONTROLS_EXTENSION_NAME, kVulkan12), float_controls_,
         VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES);
  ask_if(Enable(VK_AMD_SHADER_CORE_PROPERTIES_EXTENSION_NAME), amd_cores_,
         VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CORE_PROPERTIES_AMD);
  ask_if(Enable(VK_NV_SHADER_SM_BUILTINS_EXTENSION_NAME), nvidia_cores_,
         VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SM_BUILTINS_PROPERTIES_NV);
  properties_.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2;
  vkGetPhysicalDeviceProperties2(device, &properties_);
}

// On a queue that can draw, NVIDIA's GPUs give workgroups about half as much shared memory, so
// fewer of them run at once. Each launch also takes longer there.
void Capabilities::ChooseQueue(VkPhysicalDevice device, bool only_computes) {
  const auto families =
      Enumerate<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, device);
  constexpr VkQueueFlags kCompute = VK_QUEUE_COMPUTE_BIT;
  constexpr VkQueueFlags kBoth = kCompute | VK_QUEUE_GRAPHICS_BIT;
  const bool avoids_graphics = only_computes && properties().vendorID == kNvidia;
  for (const VkQueueFlags wanted : {avoids_graphics ? kCompute : kBoth, kBoth, kCompute}) {
    for (queue_family_ = 0; queue_family_ < families.size(); ++queue_family_) {
      queue_ = families[queue_family_];
      if ((queue_.queueFlags & kBoth) == wanted) return;
    }
  }
  throw DriverError("the Vulkan device has no compute queue");
}

void Capabilities::ReadClocks(VkPhysicalDevice device) {
  if (!Enable(VK_EXT_CALIBRATED_TIMESTAMPS_EXTENSION_NAME)) return;
  const auto clocks =
      Enumerate<VkTimeDomainEXT>(vkGetPhysicalDeviceCalibrateableTimeDomainsEXT, device);
  if (std::ranges::count(clocks, VK_TIME_DOMAIN_DEVICE_EXT) == 0) return;
  timestamp_bits_ = queue_.timestampValidBits;
  reads_host_clock_ = std::ranges::count(clocks, VK_TIME_DOMAIN_CLOCK_MONOTONIC_EXT) != 0;
}

bool Capabilities::HasFeature(std::string_view name) const {
#define REFRACT_FEATURE(features, member) \
  if (name == #member) return (features).member != VK_FALSE
  REFRACT_FEATURE(core_.features, dualSrcBlend);
  REFRACT_FEATURE(core_.features, fragmentStoresAndAtomics);
  REFRACT_FEATURE(core_.features, geometryShader);
  REFRACT_FEATURE(core_.features, imageCubeArray);
  REFRACT_FEATURE(core_.features, independentBlend);
  REFRACT_FEATURE(core_.features, sampleRateShading);
  REFRACT_FEATURE(core_.features, shaderClipDistance);
  REFRACT_FEATURE(core_.features, vertexPipelineStoresAndAtomics);
  REFRACT_FEATURE(draw_parameters_, shaderDrawParameters);
  REFRACT_FEATURE(multiview_, multiview);
  REFRACT_FEATURE(barycentrics_, fragmentShaderBarycentric);
  REFRACT_FEATURE(core_.features, shaderResourceMinLod);
  REFRACT_FEATURE(core_.features, shaderStorageImageExtendedFormats);
  REFRACT_FEATURE(core_.features, shaderStorageImageReadWithoutFormat);
  REFRACT_FEATURE(core_.features, shaderStorageImageWriteWithoutFormat);
  REFRACT_FEATURE(portability_, multisampleArrayImage);
  REFRACT_FEATURE(portability_, mutableComparisonSamplers);
  REFRACT_FEATURE(subgroup_size_control_, computeFullSubgroups);
  REFRACT_FEATURE(subgroup_size_control_, subgroupSizeControl);
  REFRACT_FEATURE(subgroup_types_, shaderSubgroupExtendedTypes);
#undef REFRACT_FEATURE
  return false;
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
  if (is_cpu()) {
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
  // The kinds of operation and the stages are checked for each program.
  add_if((subgroups_.supportedOperations & VK_SUBGROUP_FEATURE_BASIC_BIT) != 0,
         Feature::kSubgroups);
  constexpr VkSubgroupFeatureFlags kForKernels =
      VK_SUBGROUP_FEATURE_VOTE_BIT | VK_SUBGROUP_FEATURE_ARITHMETIC_BIT |
      VK_SUBGROUP_FEATURE_BALLOT_BIT | VK_SUBGROUP_FEATURE_SHUFFLE_BIT;
  add_if((subgroups_.supportedOperations & kForKernels) == kForKernels,
         Feature::kSubgroupExtensions);
  add_if(reconvergence_.shaderSubgroupUniformControlFlow, Feature::kReconvergence);
  add_if(integer_dot_.shaderIntegerDotProduct, Feature::kIntegerDot);
  add_if(demote_.shaderDemoteToHelperInvocation, Feature::kDemote);
  // The compiler asks for float controls only in SPIR-V for Vulkan 1.2 or later.
  const bool has_controls = IsAtLeast(kVulkan12);
  add_if(
      has_controls && float_controls_.shaderSignedZeroInfNanPreserveFloat32 &&
          (float_controls_.shaderSignedZeroInfNanPreserveFloat16 || !narrow_types_.shaderFloat16) &&
          (float_controls_.shaderSignedZeroInfNanPreserveFloat64 || !core_.features.shaderFloat64),
      Feature::kFloatControls);
  add_if(has_controls && float_controls_.shaderRoundingModeRTEFloat32 &&
             (float_controls_.shaderRoundingModeRTEFloat16 || !narrow_types_.shaderFloat16) &&
             (float_controls_.shaderRoundingModeRTEFloat64 || !core_.features.shaderFloat64),
         Feature::kRoundToNearest);
  // The output asks this for halves and doubles together, and leaves floats to the driver.
  add_if(
      has_controls && core_.features.shaderFloat64 && float_controls_.shaderDenormPreserveFloat64 &&
          float_controls_.shaderDenormPreserveFloat16 &&
          float_controls_.denormBehaviorIndependence != VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE,
      Feature::kSubnormals);
  // Vulkan has no query for this.
  add_if(properties().vendorID == kNvidia, Feature::kFusedFma);
  add_if(has_buffer_addresses(), Feature::kAddresses);
  add_if(!matrix_configs_.empty(), Feature::kSubgroupMatrix);
  // SwiftShader has the fault that the workaround `indexed_textures` describes.
  add_if(driver_.driverID != VK_DRIVER_ID_GOOGLE_SWIFTSHADER &&
             indexing_.shaderSampledImageArrayNonUniformIndexing &&
             indexing_.shaderStorageImageArrayNonUniformIndexing &&
             indexing_.shaderStorageTexelBufferArrayNonUniformIndexing,
         Feature::kDescriptorIndexing);
  return features;
}

Limits Capabilities::ListLimits() const {
  // A buffer's size is rounded up by us and by the driver, and must still be within the limits.
  constexpr size_t kAllocationGranule = size_t{64} << 10;
  // Vulkan lets us ask for more than maxMemoryAllocationSize. NVIDIA's driver reports 4 GiB there,
  // and grants as much as its heap has.
  const bool grants_more =
      driver_.driverID == VK_DRIVER_ID_NVIDIA_PROPRIETARY && IsAtLeast(kVulkan13);
  const size_t allocation =
      std::min<size_t>({grants_more ? UINT64_MAX : allocations_.maxMemoryAllocationSize,
                        buffers_.maxBufferSize, MemorySize()});
  // A kernel's pointer into a descriptor is a 32-bit offset, and the highest 256 MiB of those stand
  // for places before the buffer. This leaves as much room for pointers past its end.
  constexpr uint32_t kLargestBinding = 3584U << 20;
  const VkPhysicalDeviceLimits& limits = properties().limits;
  const auto descriptors = [&](uint32_t in_a_stage, uint32_t in_a_pipeline) {
    return std::min({in_a_stage, in_a_pipeline, limits.maxPerStageResources});
  };
  return {.workgroup_count = std::to_array(limits.maxComputeWorkGroupCount),
          .workgroup_size = std::to_array(limits.maxComputeWorkGroupSize),
          .workgroup_invocations = limits.maxComputeWorkGroupInvocations,
          .workgroup_subgroups = subgroup_sizes_.maxComputeWorkgroupSubgroups,
          .workgroup_memory = limits.maxComputeSharedMemorySize,
          .workgroup_memory_granule = kLocalMemoryGranule,
          .buffer_size = std::min(limits.maxStorageBufferRange, kLargestBinding) /
                         sizeof(uint32_t) * sizeof(uint32_t),
          .buffer_offset_alignment = std::max({limits.minStorageBufferOffsetAlignment,
                                               limits.minUniformBufferOffsetAlignment,
                                               limits.minTexelBufferOffsetAlignment}),
          .allocation_size = allocation / kAllocationGranule * kAllocationGranule,
          .texture_size_2d = std::min(limits.maxImageDimension1D, limits.maxImageDimension2D),
          .texture_size_3d = limits.maxImageDimension3D,
          .texture_size_buffer = limits.maxTexelBufferElements,
          .texture_layers = limits.maxImageArrayLayers,
          .buffers = descriptors(limits.maxPerStageDescriptorStorageBuffers,
                                 limits.maxDescriptorSetStorageBuffers),
          .sampled_textures = descriptors(limits.maxPerStageDescriptorSampledImages,
                                          limits.maxDescriptorSetSampledImages),
          .storage_textures = descriptors(limits.maxPerStageDescriptorStorageImages,
                                          limits.maxDescriptorSetStorageImages),
          .samplers =
              descriptors(limits.maxPerStageDescriptorSamplers, limits.maxDescriptorSetSamplers)};
}

DeviceInfo Capabilities::Describe() const {
  std::vector<uint32_t> required_sizes;
  for (uint32_t size = 1; size <= kLargestSubgroup; size *= 2) {
    if (CanRequireSubgroupSize(size)) required_sizes.push_back(size);
  }
  return {
      .name = properties().deviceName,
      .target = Target::kSpirv,
      .vulkan = IsAtLeast(kVulkan12) ? std::nullopt : std::optional(VulkanVersion::k1_1),
      .features = ListFeatures(),
      .driver = IdentifyDriver(properties(), driver_),
      .limits = ListLimits(),
      .can_draw =
          (queue_.queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0 && limits().maxColorAttachments != 0,
      .is_cpu = is_cpu(),
      .shares_host_memory = SharesHostMemory() && import_alignment() != 0,
      .vendor_id = properties().vendorID,
      .compute_units = CountComputeUnits(),
      .subgroup_size = subgroups_.subgroupSize,
      .required_subgroup_sizes = required_sizes,
      .subgroup_size_varies = subgroup_sizes_.minSubgroupSize != subgroup_sizes_.maxSubgroupSize,
      .memory_size = MemorySize(),
      .timer_resolution =
          timestamp_bits_ == 0 ? 1 : static_cast<uint32_t>(std::ceil(limits().timestampPeriod))};
}

}  // namespace refract::runtime::vulkan
