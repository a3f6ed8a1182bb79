#include "runtime/vulkan/program.h"

#include <cstring>

#include "base/concat.h"

namespace refract::runtime::vulkan {
namespace {

void RequireVulkanVersion(const std::vector<uint32_t>& words, uint32_t device_version) {
  const uint32_t spirv_minor = words.size() < 2 ? 0 : (words[1] >> 8) & 0xFF;
  const uint32_t minor = spirv_minor <= 3 ? 1 : spirv_minor <= 5 ? 2 : 3;
  if (device_version >= VK_MAKE_API_VERSION(0, 1, minor, 0)) return;
  throw Unsupported(Concat("the code needs Vulkan 1.", minor, ", and the device has 1.",
                           VK_API_VERSION_MINOR(device_version), "; see --env"));
}

}  // namespace

SpirvProgram::SpirvProgram(Context& context, const std::string& code, const Reflection& reflection)
    : context_(context), entry_points_(reflection.entry_points) {
  std::vector<uint32_t> words(code.size() / sizeof(uint32_t));
  std::memcpy(words.data(), code.data(), words.size() * sizeof(uint32_t));
  RequireVulkanVersion(words, context.capabilities().properties().apiVersion);
  module_ = context.Create("vkCreateShaderModule", vkCreateShaderModule, vkDestroyShaderModule,
                           {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                            .codeSize = words.size() * sizeof(uint32_t),
                            .pCode = words.data()});
}

void SpirvProgram::Dispatch(size_t entry_point, const Launch& launch) {
  Bindings bindings(context_, VK_SHADER_STAGE_COMPUTE_BIT);
  bindings.Add(entry_points_.at(entry_point), launch);
  bindings.Finish();
  // Every launch of an entry point has a layout of the same shape, so one pipeline suits them all.
  Pipeline& pipeline = pipelines_[{entry_point, bindings.specialization()}];
  if (!pipeline.handle) {
    pipeline = {bindings.layout(), CreateComputePipeline(entry_points_[entry_point], bindings)};
  }

  context_.Submit([&](VkCommandBuffer commands) {
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.handle.get());
    bindings.Record(commands, VK_PIPELINE_BIND_POINT_COMPUTE);
    const auto [x, y, z] = launch.workgroup_count;
    vkCmdDispatch(commands, x, y, z);
  });
}

Owned<VkPipeline> SpirvProgram::CreateComputePipeline(const EntryPoint& entry_point,
                                                      const Bindings& bindings) {
  std::vector<VkSpecializationMapEntry> entries;
  std::vector<uint32_t> values;
  for (const auto [id, value] : bindings.specialization()) {
    entries.push_back({id, static_cast<uint32_t>(values.size() * sizeof value), sizeof value});
    values.push_back(value);
  }
  const VkSpecializationInfo specialization = {static_cast<uint32_t>(entries.size()),
                                               entries.data(), values.size() * sizeof(uint32_t),
                                               values.data()};

  const uint32_t subgroup_size = entry_point.subgroup_size;
  if (subgroup_size != 0 && !context_.capabilities().CanRequireSubgroupSize(subgroup_size)) {
    throw Unsupported(Concat("the device cannot promise subgroups of size ", subgroup_size));
  }
  const VkPipelineShaderStageRequiredSubgroupSizeCreateInfo required_size = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
      .requiredSubgroupSize = subgroup_size};

  const VkComputePipelineCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .pNext = subgroup_size != 0 ? &required_size : nullptr,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .module = module_.get(),
                .pName = entry_point.target_name.c_str(),
                .pSpecializationInfo = &specialization},
      .layout = bindings.layout()->pipeline.get()};
  return context_.CreatePipeline("vkCreateComputePipelines", vkCreateComputePipelines, info);
}

}  // namespace refract::runtime::vulkan
