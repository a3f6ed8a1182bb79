#include "backend/spirv/requirements.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "backend/spirv/specialization.h"
#include "ir/analysis.h"
#include "ir/op_table.h"
#include "ir/rewrite.h"

namespace refract::spirv {
namespace {

constexpr std::pair<spv::Capability, const char*> kFeaturesOfCapabilities[] = {
    {spv::CapabilityClipDistance, "shaderClipDistance"},
    {spv::CapabilityDrawParameters, "shaderDrawParameters"},
    {spv::CapabilityFragmentBarycentricKHR, "fragmentShaderBarycentric"},
    {spv::CapabilityGeometry, "geometryShader"},
    {spv::CapabilityMinLod, "shaderResourceMinLod"},
    {spv::CapabilityMultiView, "multiview"},
    {spv::CapabilitySampleRateShading, "sampleRateShading"},
    {spv::CapabilitySampledCubeArray, "imageCubeArray"},
    {spv::CapabilityStorageImageExtendedFormats, "shaderStorageImageExtendedFormats"},
    {spv::CapabilityStorageImageReadWithoutFormat, "shaderStorageImageReadWithoutFormat"},
    {spv::CapabilityStorageImageWriteWithoutFormat, "shaderStorageImageWriteWithoutFormat"},
};

// VkSubgroupFeatureFlags has a bit for each of these capabilities, in their order.
uint32_t SubgroupOperations(const Binary& binary) {
  constexpr uint32_t kFirst = spv::CapabilityGroupNonUniform;
  uint32_t flags = 0;
  for (uint32_t bit = 0; kFirst + bit <= spv::CapabilityGroupNonUniformQuad; ++bit) {
    if (binary.Requires(static_cast<spv::Capability>(kFirst + bit))) flags |= 1U << bit;
  }
  constexpr uint32_t kBasic = 1;  // Every other capability implies this one.
  return flags == 0 ? 0 : flags | kBasic;
}

uint32_t SubgroupStages(const ir::Module& module) {
  constexpr uint32_t kStageBits[] = {0x20, 0x01, 0x10};  // In the order of enum Stage.
  constexpr ir::OpSet kUses = ir::kSubgroupOps | ir::kSubgroupMatrixOps |
                              ir::OpSet{Op::kSubgroupBarrier} | ir::kSubgroupInputs;
  const std::vector<ir::CallGraph::Uses> uses = ir::CallGraph(module).OfEntryPoints();
  uint32_t flags = 0;
  for (size_t index = 0; index < uses.size(); ++index) {
    if (!uses[index].ops.Overlaps(kUses)) continue;
    flags |= kStageBits[static_cast<size_t>(module.entry_points[index].stage)];
  }
  return flags;
}

// Whether a subgroup operation works on 8- or 16-bit values, or on 64-bit integers.
bool HasExtendedSubgroupTypes(ir::Module& module) {
  bool found = false;
  ir::ForEach(module, ir::kSubgroupOps, [&](ir::Builder& builder, ir::InstId inst) {
    const ir::Type type = builder.TypeInfo(inst);
    found |= type.of_floats() ? type.bits == 16 : type.of_integers() && type.bits != 32;
  });
  return found;
}

bool BlendsTwoSources(const EntryPoint& entry_point) {
  return std::ranges::any_of(entry_point.outputs, [](const StageVariable& output) {
    return output.blend_source.has_value();
  });
}

bool StoresByAddress(ir::Module& module, const ir::EntryPoint& entry_point) {
  if (!module.interface.features.Has(Feature::kAddresses)) return false;
  constexpr ir::OpSet kWrites =
      (ir::kAtomicOps - ir::OpSet{Op::kAtomicLoad}) | ir::OpSet{Op::kStore};
  bool found = false;
  for (const FunctionId id : ir::CallGraph(module).From(entry_point.function).functions) {
    ir::ForEach(module, module[id], kWrites, [&](const Builder& builder, InstId inst) {
      found |= builder.TypeInfo(builder.function().operand(inst, 0)).space == Space::kDevice;
    });
  }
  return found;
}

bool StoresFrom(ir::Module& module, Stage stage) {
  const std::vector<EntryPoint>& declared = module.interface.declared.entry_points;
  for (size_t entry = 0; entry < declared.size(); ++entry) {
    if (declared[entry].stage != stage) continue;
    if (StoresByAddress(module, module.entry_points[entry])) return true;
    const std::vector<ir::Argument>& arguments = module.entry_points[entry].arguments;
    if (std::ranges::count(arguments, ir::Role::kPrintfBuffer, &ir::Argument::role) != 0)
      return true;
    for (size_t index = 0; index < declared[entry].resources.size(); ++index) {
      if (declared[entry].resources[index].writable && !arguments[index].is_dead) return true;
    }
  }
  return false;
}

}  // namespace

VulkanRequirements DescribeRequirements(ir::Module& module, const Binary& binary) {
  const std::vector<EntryPoint>& entry_points = module.interface.declared.entry_points;
  VulkanRequirements needed = {.subgroup_operations = SubgroupOperations(binary)};
  const auto add_if = [&](bool is_needed, const char* feature) {
    if (is_needed) needed.features.emplace_back(feature);
  };
  for (const auto& [capability, feature] : kFeaturesOfCapabilities) {
    add_if(binary.Requires(capability), feature);
  }
  add_if(std::ranges::any_of(entry_points, BlendsTwoSources), "dualSrcBlend");
  add_if(StoresFrom(module, Stage::kFragment), "fragmentStoresAndAtomics");
  add_if(StoresFrom(module, Stage::kVertex), "vertexPipelineStoresAndAtomics");
  const bool fixes_subgroup_size = std::ranges::any_of(
      entry_points, [](const EntryPoint& entry_point) { return entry_point.subgroup_size != 0; });
  const bool fills_subgroups = fixes_subgroup_size || binary.Requires(kCooperativeMatrix);
  add_if(fills_subgroups, "subgroupSizeControl");
  add_if(fills_subgroups, "computeFullSubgroups");
  add_if(NeedsSizeIds(module), "maintenance4");
  if (needed.subgroup_operations != 0) {
    needed.subgroup_stages = SubgroupStages(module);
    add_if(HasExtendedSubgroupTypes(module), "shaderSubgroupExtendedTypes");
  }
  return needed;
}

}  // namespace refract::spirv
