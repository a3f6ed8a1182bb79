#include "backend/common/describe_layout.h"

#include <map>
#include <string_view>
#include <utility>

namespace refract {
namespace {

using Access = ParameterDeclaration::Access;
using SampleType = Resource::SampleType;
using SamplerType = Resource::SamplerType;

// The last five are SPIR-V's alone.
constexpr std::pair<Op, std::string_view> kBuiltInInputs[] = {
    {Op::kVertexIndex, "vertex_index"},
    {Op::kInstanceIndex, "instance_index"},
    {Op::kFragmentPosition, "position"},
    {Op::kFrontFacing, "front_facing"},
    {Op::kPrimitiveIndex, "primitive_index"},
    {Op::kSampleIndex, "sample_index"},
    {Op::kSampleMask, "sample_mask"},
    {Op::kLocalId, "local_invocation_id"},
    {Op::kLocalIndex, "local_invocation_index"},
    {Op::kGlobalId, "global_invocation_id"},
    {Op::kWorkgroupId, "workgroup_id"},
    {Op::kWorkgroupCount, "num_workgroups"},
    {Op::kSubgroupLane, "subgroup_invocation_id"},
    {Op::kSubgroupSize, "subgroup_size"},
    {Op::kSubgroupId, "subgroup_id"},
    {Op::kSubgroupCount, "num_subgroups"},
    {Op::kBaseVertex, "base_vertex"},
    {Op::kBaseInstance, "base_instance"},
    {Op::kPointCoordinates, "point_coordinates"},
    {Op::kBarycentrics, "barycentrics"},
    {Op::kViewIndex, "view_index"},
};

Access Describe(ir::Access access) {
  if (access == ir::Access::kReadWrite) return Access::kReadWrite;
  return access == ir::Access::kRead ? Access::kReadOnly : Access::kWriteOnly;
}

SampleType SampleTypeOf(const TextureShape& texture) {
  if (texture.depth) return SampleType::kDepth;
  if (texture.component == ScalarType::kI32) return SampleType::kSint;
  if (texture.component == ScalarType::kU32) return SampleType::kUint;
  return texture.external ? SampleType::kFloat : SampleType::kUnfilterableFloat;
}

}  // namespace

void DescribeLayout(const ir::Types& types, TypeId pointer, Resource& resource) {
  using enum Resource::Kind;
  const ir::Type contents = types[types.Pointee(pointer)];
  if (!contents.is_handle()) resource.min_binding_size = contents.size;
  if (resource.kind == kStorageBuffer) resource.access = Describe(types[pointer].access);
  if (resource.kind == kStorageTexture) resource.access = Describe(contents.texture.access);
  if (resource.kind == kTexture) resource.sample_type = SampleTypeOf(resource.texture);
  if (resource.kind == kSampler)
    resource.sampler_type =
        resource.comparison ? SamplerType::kComparison : SamplerType::kFiltering;
}

void DescribeSampling(const ir::EntryPoint& entry, std::span<const TextureAndSampler> pairs,
                      EntryPoint& described) {
  if (pairs.empty()) return;
  std::map<GlobalId, uint32_t> indices;
  for (uint32_t index = 0; index < described.resources.size(); ++index)
    indices[entry.arguments[index].value.global()] = index;
  for (const auto& [texture_global, sampler_global] : pairs) {
    SampledPair pair = {indices.at(texture_global), indices.at(sampler_global)};
    Resource& texture = described.resources[pair.texture];
    Resource& sampler = described.resources[pair.sampler];
    if (texture.sample_type == SampleType::kUnfilterableFloat)
      texture.sample_type = SampleType::kFloat;
    // WebGPU filters neither integers nor depths, except in a comparison.
    pair.sampler_type = sampler.comparison                          ? SamplerType::kComparison
                        : texture.sample_type == SampleType::kFloat ? SamplerType::kFiltering
                                                                    : SamplerType::kNonFiltering;
    if (pair.sampler_type == SamplerType::kNonFiltering) sampler.sampler_type = pair.sampler_type;
    described.sampled_pairs.push_back(pair);
  }
}

void DescribeBuiltInInputs(const ir::OpSet& used, EntryPoint& described) {
  for (const auto& [op, name] : kBuiltInInputs) {
    if (used.Has(op)) described.built_in_inputs.push_back({std::string(name)});
  }
}

void DescribeBuiltInOutput(const ir::Module& module, const ir::Global& output,
                           EntryPoint& described) {
  using enum ir::OutputRole;
  const ir::OutputRole role = output.varying.role;
  std::vector<BuiltInValue>& list = described.built_in_outputs;
  if (role == kPosition) list.push_back({"position", output.varying.invariant});
  if (role == kSampleMask) list.push_back({"sample_mask"});
  if (IsDepth(role)) list.push_back({"frag_depth"});
  if (role == kClipDistances) {
    list.push_back(
        {.name = "clip_distances", .count = module.types[module.types.Pointee(output.type)].count});
  }
}

KeptSize DescribeKeptSize(const ir::Module& module, Value size) {
  if (const auto known = module.IntegerOf(size)) return {.value = static_cast<uint32_t>(*known)};
  const ir::Constant constant = module.constants[size.constant()];
  if (constant.kind != ir::ConstantKind::kOverride) return {};
  return {.override_name = std::string(module.names[module.overrides[constant.bits].name])};
}

}  // namespace refract
