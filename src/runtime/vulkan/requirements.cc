#include "runtime/vulkan/requirements.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "base/concat.h"
#include "base/subgroup_matrix_config.h"
#include "runtime/slots.h"
#include "runtime/vulkan/texture.h"

namespace refract::runtime::vulkan {
namespace {

constexpr std::pair<VkSubgroupFeatureFlags, const char*> kSubgroupOperations[] = {
    {VK_SUBGROUP_FEATURE_BASIC_BIT, "basic"},
    {VK_SUBGROUP_FEATURE_VOTE_BIT, "vote"},
    {VK_SUBGROUP_FEATURE_ARITHMETIC_BIT, "arithmetic"},
    {VK_SUBGROUP_FEATURE_BALLOT_BIT, "ballot"},
    {VK_SUBGROUP_FEATURE_SHUFFLE_BIT, "shuffle"},
    {VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT, "relative shuffle"},
    {VK_SUBGROUP_FEATURE_CLUSTERED_BIT, "clustered"},
    {VK_SUBGROUP_FEATURE_QUAD_BIT, "quad"},
};

constexpr std::pair<VkShaderStageFlags, const char*> kStages[] = {
    {VK_SHADER_STAGE_VERTEX_BIT, "vertex"},
    {VK_SHADER_STAGE_FRAGMENT_BIT, "fragment"},
    {VK_SHADER_STAGE_COMPUTE_BIT, "compute"},
};

// Such a feature is only a promise about many formats at once. A device without it may still
// support the format of a given texture, which we check when the texture is made or bound.
bool IsUpToEachFormat(std::string_view feature, const Capabilities& device) {
  return feature == "shaderStorageImageExtendedFormats" ||
         (feature.ends_with("WithoutFormat") && device.has_format_flags2());
}

// How many of each kind of descriptor something has room for.
struct Room {
  uint32_t samplers, sampled_images, storage_images, uniform_buffers, storage_buffers;
};

void RequireRoom(const DescriptorCounts& counts, const Room& room, std::string_view where) {
  const auto require = [&](size_t needed, uint32_t limit, std::string_view what) {
    if (needed > limit) RequireAtMost(needed, limit, Concat(what, where));
  };
  const size_t combined = counts[VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER];
  require(counts[VK_DESCRIPTOR_TYPE_SAMPLER] + combined, room.samplers, "samplers");
  require(counts[VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE] +
              counts[VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER] + combined,
          room.sampled_images, "sampled textures");
  require(
      counts[VK_DESCRIPTOR_TYPE_STORAGE_IMAGE] + counts[VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER],
      room.storage_images, "storage textures");
  require(counts[VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER], room.uniform_buffers, "uniform buffers");
  require(counts[VK_DESCRIPTOR_TYPE_STORAGE_BUFFER], room.storage_buffers, "storage buffers");
}

void RequireMatrices(const Capabilities& device, const EntryPoint& entry_point, uint32_t width) {
  if (entry_point.subgroup_matrices.empty()) return;
  for (const SubgroupMatrixConfig& need : entry_point.subgroup_matrices) {
    const auto covers = [&](const SubgroupMatrixConfig& offer) { return Covers(offer, need); };
    if (std::ranges::any_of(device.matrix_configs(), covers)) continue;
    std::string offers;
    for (const SubgroupMatrixConfig& offer : device.matrix_configs())
      Append(offers, offers.empty() ? "" : ", ", Describe(offer));
    throw Unsupported(
        Concat("the device lacks the subgroup matrices ", Describe(need), "; it has ", offers));
  }
  const uint32_t size = entry_point.subgroup_size != 0 ? entry_point.subgroup_size
                                                       : device.subgroup_sizes().maxSubgroupSize;
  if (width % size == 0) return;
  throw Unsupported(Concat(
      "on this device, subgroup matrices need a workgroup whose width is a multiple of ", size));
}

}  // namespace

void RequireAtMost(size_t needed, size_t limit, std::string_view what) {
  if (needed <= limit) return;
  throw Unsupported(Concat("the code needs ", needed, ' ', what, ", and the device has ", limit));
}

void RequireFeatures(const VulkanRequirements& needed, const Capabilities& device) {
  std::string missing;
  const auto lacks = [&](const auto&... what) {
    Append(missing, missing.empty() ? "" : ", ", what...);
  };
  for (const std::string& feature : needed.features) {
    if (!device.HasFeature(feature) && !IsUpToEachFormat(feature, device)) lacks(feature);
  }
  const VkPhysicalDeviceSubgroupProperties& subgroups = device.subgroups();
  for (const auto& [bit, name] : kSubgroupOperations) {
    if ((needed.subgroup_operations & ~subgroups.supportedOperations & bit) == 0) continue;
    lacks(name, " subgroup operations");
  }
  for (const auto& [bit, name] : kStages) {
    if ((needed.subgroup_stages & ~subgroups.supportedStages & bit) == 0) continue;
    lacks("subgroup operations in the ", name, " stage");
  }
  if (missing.empty()) return;
  throw Unsupported(Concat("the device '", device.properties().deviceName, "' lacks ", missing));
}

void RequireWorkgroupFits(const Context& context, const EntryPoint& entry_point,
                          const Launch& launch) {
  std::vector<size_t> sizes;
  for (const Argument& argument : launch.arguments) {
    if (const auto* memory = std::get_if<WorkgroupMemory>(&argument)) sizes.push_back(memory->size);
  }
  const Limits& limits = context.info().limits;
  RequireAtMost(TotalWorkgroupMemory(entry_point, sizes, limits), limits.workgroup_memory,
                "bytes of workgroup memory");

  const auto [x, y, z] = entry_point.workgroup_size.value_or(launch.workgroup_size);
  RequireMatrices(context.capabilities(), entry_point, x);
  const uint32_t subgroup_size = entry_point.subgroup_size;
  if (subgroup_size == 0) return;
  if (!context.capabilities().CanRequireSubgroupSize(subgroup_size)) {
    throw Unsupported(Concat("the device cannot promise subgroups of size ", subgroup_size));
  }
  RequireAtMost(((size_t{x} * y * z) + subgroup_size - 1) / subgroup_size,
                context.capabilities().subgroup_sizes().maxComputeWorkgroupSubgroups,
                "subgroups in a workgroup");
}

void RequireAccess(const Context& context, const Resource& resource, const Texture& texture) {
  // Only OpenCL C leaves a storage texture's format unsaid.
  if (resource.kind != Resource::Kind::kStorageTexture || !resource.declaration) return;
  const bool reads = resource.declaration->access == ParameterDeclaration::Access::kReadWrite;
  TextureDescription description = texture.description();
  description.formatless = reads ? TextureDescription::Formatless::kReadsAndWrites
                                 : TextureDescription::Formatless::kWrites;
  if (Supports(context, description)) return;
  throw Unsupported(Concat("the device cannot ", reads ? "read and write '" : "write '",
                           resource.name, "', an image of this type in the format ",
                           description.format->name, ", from code that does not name the format"));
}

void RequireRoomInStage(const DescriptorCounts& counts, const VkPhysicalDeviceLimits& limits) {
  RequireRoom(
      counts,
      {limits.maxPerStageDescriptorSamplers, limits.maxPerStageDescriptorSampledImages,
       limits.maxPerStageDescriptorStorageImages, limits.maxPerStageDescriptorUniformBuffers,
       limits.maxPerStageDescriptorStorageBuffers},
      " in one stage");
  RequireAtMost(std::reduce(counts.begin(), counts.end()) - counts[VK_DESCRIPTOR_TYPE_SAMPLER],
                limits.maxPerStageResources, "buffers and textures in one stage");
}

void RequireRoomInPipeline(const DescriptorCounts& counts, const VkPhysicalDeviceLimits& limits) {
  RequireRoom(counts,
              {limits.maxDescriptorSetSamplers, limits.maxDescriptorSetSampledImages,
               limits.maxDescriptorSetStorageImages, limits.maxDescriptorSetUniformBuffers,
               limits.maxDescriptorSetStorageBuffers},
              " in one pipeline");
}

}  // namespace refract::runtime::vulkan
