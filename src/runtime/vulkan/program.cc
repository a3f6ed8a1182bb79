#include "runtime/vulkan/program.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/concat.h"
#include "runtime/vulkan/overlapping_buffers.h"
#include "runtime/vulkan/private_memory.h"
#include "runtime/vulkan/requirements.h"
#include "runtime/vulkan/single_entry_point.h"

namespace refract::runtime::vulkan {
namespace {

void RequireVulkanVersion(const std::vector<uint32_t>& words, uint32_t device_version) {
  const uint32_t spirv_minor = words.size() < 2 ? 0 : (words[1] >> 8) & 0xFF;
  const uint32_t minor = spirv_minor <= 3 ? 1 : spirv_minor <= 5 ? 2 : 3;
  if (device_version >= VK_MAKE_API_VERSION(0, 1, minor, 0)) return;
  throw Unsupported(Concat("the code was compiled for Vulkan 1.", minor, ", and the device has 1.",
                           VK_API_VERSION_MINOR(device_version)));
}

// Without these flags a driver may leave lanes of any subgroup empty, or report a larger size than
// it uses. Vulkan can promise full subgroups only where they divide the workgroup's rows.
VkPipelineShaderStageCreateFlags SubgroupFlags(const Capabilities& device, uint32_t required_size,
                                               uint32_t workgroup_width) {
  constexpr VkFlags kFullSubgroups = VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT;
  constexpr VkFlags kVaryingSubgroupSize =
      VK_PIPELINE_SHADER_STAGE_CREATE_ALLOW_VARYING_SUBGROUP_SIZE_BIT;
  if (!device.HasFeature("subgroupSizeControl")) return 0;
  const uint32_t size =
      required_size != 0 ? required_size : device.subgroup_sizes().maxSubgroupSize;
  const bool can_fill = device.HasFeature("computeFullSubgroups") && workgroup_width % size == 0;
  return (can_fill ? kFullSubgroups : 0) | (required_size == 0 ? kVaryingSubgroupSize : 0);
}

// `length` workgroups from `first` on, along one axis.
struct Run {
  uint32_t first;
  uint32_t length;
};

SmallVector<Run, 1> Split(uint32_t count, uint32_t limit) {
  SmallVector<Run, 1> runs;
  for (uint32_t first = 0; first < count; first += runs.back().length) {
    runs.push_back({first, std::min(limit, count - first)});
  }
  return runs;
}

}  // namespace

SpirvProgram::SpirvProgram(Context& context, const std::string& code, const Reflection& reflection)
    : context_(context),
      entry_points_(reflection.entry_points),
      overrides_(reflection),
      uses_subgroups_((reflection.vulkan.subgroup_stages & VK_SHADER_STAGE_COMPUTE_BIT) != 0 ||
                      reflection.features.Has(Feature::kSubgroupMatrix)),
      words_(code.size() / sizeof(uint32_t)),
      pipelines_(entry_points_.size()) {
  std::memcpy(words_.data(), code.data(), words_.size() * sizeof(uint32_t));
  RequireVulkanVersion(words_, context.capabilities().properties().apiVersion);
  RequireFeatures(reflection.vulkan, context.capabilities());
  context.RequireCompiler();
  has_read_only_marks_ = HasReadOnlyMarks(words_);
}

std::vector<uint32_t> SpirvProgram::CodeOf(const EntryPoint& entry_point) const {
  return entry_points_.size() == 1 ? words_ : KeepOneEntryPoint(words_, entry_point.target_name);
}

Owned<VkShaderModule> SpirvProgram::CreateModule(const EntryPoint& entry_point,
                                                 bool buffers_overlap) const {
  context_.RequireCompiler();
  std::vector<uint32_t> words = CodeOf(entry_point);
  if (buffers_overlap) words = WithoutReadOnlyMarks(words);
  return context_.Create("vkCreateShaderModule", vkCreateShaderModule, vkDestroyShaderModule,
                         {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                          .codeSize = words.size() * sizeof(uint32_t),
                          .pCode = words.data()});
}

SpirvProgram::~SpirvProgram() {
  context_.stream().Keep(std::make_shared<std::vector<Pipelines>>(std::move(pipelines_)));
}

void SpirvProgram::Dispatch(size_t entry_point, const Launch& launch) {
  const auto& limit = context_.capabilities().properties().limits.maxComputeWorkGroupCount;
  const Extent& count = launch.workgroup_count;
  if (std::ranges::equal(count, limit, std::less_equal())) {
    DispatchPart(entry_point, launch, count);
    return;
  }
  Launch part = launch;
  for (const Run z : Split(count[2], limit[2])) {
    for (const Run y : Split(count[1], limit[1])) {
      for (const Run x : Split(count[0], limit[0])) {
        part.first_workgroup = {x.first, y.first, z.first};
        DispatchPart(entry_point, part, {x.length, y.length, z.length});
      }
    }
  }
}

void SpirvProgram::Prepare(size_t entry_point, const Launch& launch) {
  Bindings bindings(context_, VK_SHADER_STAGE_COMPUTE_BIT);
  bindings.Declare(entry_points_.at(entry_point), launch);
  PipelineFor(entry_point, launch, bindings);
}

void SpirvProgram::DispatchPart(size_t entry_point, const Launch& launch, const Extent& count) {
  Bindings bindings(context_, VK_SHADER_STAGE_COMPUTE_BIT);
  bindings.Add(entry_points_.at(entry_point), launch);
  VkPipeline pipeline = PipelineFor(entry_point, launch, bindings);
  const auto record = [&](Batch& batch) {
    vkCmdBindPipeline(batch.commands(), VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    bindings.Record(batch, pipelines_[entry_point].layout, VK_PIPELINE_BIND_POINT_COMPUTE);
    vkCmdDispatch(batch.commands(), count[0], count[1], count[2]);
  };
  const bool is_shared = context_.capabilities().SharesHostMemory();
  context_.stream().Record(record, is_shared ? Work::kForHost : Work::kOnDevice);
  bindings.RequireWholeLoops();
}

VkPipeline SpirvProgram::PipelineFor(size_t entry_point, const Launch& launch,
                                     const Bindings& bindings) {
  Pipelines& known = pipelines_[entry_point];
  std::unique_lock lock(known.mutex);
  if (!known.layout.pipeline) known.layout = bindings.CreateLayout();
  const bool buffers_overlap = has_read_only_marks_ && BuffersOverlap(launch);
  auto& [mutex, pipeline] = known.variants[{bindings.specialization(), buffers_overlap}];
  lock.unlock();
  const std::lock_guard variant_lock(mutex);
  if (!pipeline) {
    RequireWorkgroupFits(context_, entry_points_[entry_point], launch);
    pipeline = CreatePipeline(entry_points_[entry_point], launch, bindings.specialization(),
                              known.layout, buffers_overlap);
  }
  return pipeline.get();
}

Owned<VkPipeline> SpirvProgram::CreatePipeline(const EntryPoint& entry_point, const Launch& launch,
                                               const Specialization& constants,
                                               const Layout& layout, bool buffers_overlap) {
  std::vector<VkSpecializationMapEntry> entries;
  std::vector<uint32_t> values;
  for (const auto [id, value] : constants) {
    entries.push_back({id, static_cast<uint32_t>(values.size() * sizeof value), sizeof value});
    values.push_back(value);
  }
  const VkSpecializationInfo specialization = {static_cast<uint32_t>(entries.size()),
                                               entries.data(), values.size() * sizeof(uint32_t),
                                               values.data()};

  const uint32_t subgroup_size = entry_point.subgroup_size;
  const uint32_t width = entry_point.workgroup_size.value_or(launch.workgroup_size)[0];
  const VkPipelineShaderStageCreateFlags flags =
      uses_subgroups_ || subgroup_size != 0
          ? SubgroupFlags(context_.capabilities(), subgroup_size, width)
          : 0;
  const VkPipelineShaderStageRequiredSubgroupSizeCreateInfo required_size = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
      .requiredSubgroupSize = subgroup_size};

  const Owned<VkShaderModule> module = CreateModule(entry_point, buffers_overlap);
  const VkComputePipelineCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .pNext = subgroup_size != 0 ? &required_size : nullptr,
                .flags = flags,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .module = module.get(),
                .pName = entry_point.target_name.c_str(),
                // Only a kernel's launch sets constants, and only a shader has overrides.
                .pSpecializationInfo = constants.empty() ? &overrides() : &specialization},
      .layout = layout.pipeline.get()};
  try {
    return context_.CreatePipeline("vkCreateComputePipelines", vkCreateComputePipelines, info);
  } catch (const DriverError& failure) {
    BlamePrivateMemory(failure, context_.capabilities().Describe().driver,
                       CountPrivateBytes(CodeOf(entry_point)));
    throw;
  }
}

}  // namespace refract::runtime::vulkan
