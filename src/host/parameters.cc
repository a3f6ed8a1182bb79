#include "host/parameters.h"

#include <algorithm>

#include "base/concat.h"

namespace refract::host {
namespace {

using Usage = runtime::TextureDescription::Usage;

// Several resources may share one of SPIR-V's bindings, and GROUP:BINDING then names the first.
bool IsFirstInBinding(const Resource& resource) {
  const DescriptorPart part = resource.part.value_or(DescriptorPart());
  return part.element == 0 && (!part.combined || resource.kind != Resource::Kind::kSampler);
}

void AddResources(const std::vector<Resource>& resources, const Reflection& reflection,
                  std::vector<Parameter>& parameters) {
  for (const Resource& resource : resources) {
    if (std::ranges::count(parameters, resource.name, &Parameter::name) != 0) continue;
    const std::optional<Binding>& binding = resource.binding;
    const bool stored = resource.kind == Resource::Kind::kStorageTexture;
    // A storage texture whose type names a format is for storage only, because a BGRA texture is
    // then bound as RGBA (see swizzle_bgra_texels.h). Others can be sampled too.
    const Usage writable =
        resource.texture.format.empty() ? Usage::kSampledAndStorage : Usage::kStorage;
    Parameter parameter = {
        .name = resource.name,
        .alias = binding && IsFirstInBinding(resource)
                     ? Concat(binding->group, ':', binding->binding)
                     : "",
        .kind = resource.kind,
        .nullable = !binding,
        .comparison = resource.comparison,
        .texture = {resource.texture, stored ? writable : Usage::kSampled, binding.has_value()}};
    if (parameter.is_buffer() || resource.kind == Resource::Kind::kValue) {
      parameter.layout.emplace(reflection.types, resource.type);
    }
    parameters.push_back(std::move(parameter));
  }
}

Parameter Frame(std::string name, const TextureShape& shape) {
  return {
      .name = std::move(name), .kind = Resource::Kind::kTexture, .texture = {shape, Usage::kFrame}};
}

void AddStageVariables(const Reflection& reflection, std::vector<Parameter>& parameters) {
  const EntryPoint& entry_point = reflection.entry_points.front();
  if (entry_point.stage == Stage::kVertex) {
    for (const StageVariable& input : entry_point.inputs) {
      std::vector<DataType> types = reflection.types;
      const uint32_t array = AddArrayType(types, input.type, /*count=*/0);
      parameters.push_back({.name = input.name,
                            .alias = VertexInputName(input.location),
                            .layout = Layout(std::move(types), array)});
    }
  } else if (entry_point.stage == Stage::kFragment) {
    for (const StageVariable& output : entry_point.outputs) {
      if (output.blend_source == 1) continue;
      parameters.push_back(Frame(ColorFrameName(output.location),
                                 {.component = reflection.types[output.type].scalar}));
    }
    parameters.push_back(Frame(std::string(kDepthFrameName), {.depth = true}));
  }
}

}  // namespace

std::string VertexInputName(uint32_t location) { return Concat("location:", location); }

std::string ColorFrameName(uint32_t location) { return Concat("frame:", location); }

std::vector<Parameter> ListParameters(std::span<const Result> stages) {
  std::vector<Parameter> parameters;
  for (const Result& stage : stages) {
    AddResources(stage.reflection.entry_points.front().resources, stage.reflection, parameters);
  }
  for (const Result& stage : stages) AddStageVariables(stage.reflection, parameters);
  for (const Result& stage : stages) {
    AddResources(stage.reflection.unused_resources, stage.reflection, parameters);
  }
  return parameters;
}

}  // namespace refract::host
