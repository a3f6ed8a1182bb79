#include "host/parameters.h"

#include <algorithm>

#include "base/concat.h"
#include "host/errors.h"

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
    // A kernel is compiled again for the formats of its images.
    TextureShape shape = resource.texture;
    if (resource.declaration) shape.format.clear();
    // A storage texture whose type names a format is for storage only, because a BGRA texture is
    // then bound as RGBA (see swizzle_bgra_texels.h). Others can be sampled too.
    const Usage writable = shape.format.empty() ? Usage::kSampledAndStorage : Usage::kStorage;
    Parameter parameter = {
        .name = resource.name,
        .alias = binding && IsFirstInBinding(resource)
                     ? Concat(binding->group, ':', binding->binding)
                     : "",
        .kind = resource.kind,
        .nullable = !binding,
        .comparison = resource.comparison,
        .texture = {shape, stored ? writable : Usage::kSampled, binding.has_value()}};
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

// Two files may each declare only the start of a buffer that they share. The longer type serves
// both.
void WidenSharedBuffers(const Reflection& fragment, std::vector<Parameter>& parameters) {
  for (const Resource& resource : fragment.entry_points.front().resources) {
    Parameter& parameter = *std::ranges::find(parameters, resource.name, &Parameter::name);
    if (!parameter.is_buffer()) continue;
    Layout own(fragment.types, resource.type);
    if (own.MinimumSize() > parameter.layout->MinimumSize()) parameter.layout = std::move(own);
  }
}

Parameter Indices(std::string_view name, ScalarType scalar) {
  std::vector<DataType> types = {
      {.kind = DataType::Kind::kScalar, .scalar = scalar, .size = InfoOf(scalar).bits / 8}};
  const uint32_t array = AddArrayType(types, 0, /*count=*/0);
  return {.name = std::string(name), .layout = Layout(std::move(types), array)};
}

void AddDrawParameters(std::span<const Result> stages, const DrawCall& draw,
                       std::vector<Parameter>& parameters) {
  for (VertexFeed& feed : ListVertexFeeds(stages.front().reflection, draw.buffers)) {
    if (feed.alias.empty() && std::ranges::count(parameters, feed.name, &Parameter::name) != 0) {
      throw UsageError(Concat("attributes '", feed.name, "': a resource has that name too"));
    }
    parameters.push_back(
        {.name = feed.name, .alias = feed.alias, .layout = std::move(feed.layout)});
  }
  parameters.push_back(Indices(kNarrowIndicesName, ScalarType::kU16));
  parameters.push_back(Indices(kWideIndicesName, ScalarType::kU32));
  if (draw.fragment) {
    const Reflection& fragment = stages.back().reflection;
    WidenSharedBuffers(fragment, parameters);
    for (const StageVariable& output : fragment.entry_points.front().outputs) {
      if (output.blend_source == 1) continue;
      parameters.push_back(Frame(ColorFrameName(output.location),
                                 {.component = fragment.types[output.type].scalar}));
    }
  }
  parameters.push_back(Frame(std::string(kDepthFrameName), {.depth = true}));
}

}  // namespace

std::string ColorFrameName(uint32_t location) { return Concat("frame:", location); }

std::vector<Parameter> ListParameters(std::span<const Result> stages, const DrawCall* draw) {
  std::vector<Parameter> parameters;
  for (const Result& stage : stages) {
    AddResources(stage.reflection.entry_points.front().resources, stage.reflection, parameters);
  }
  if (draw != nullptr) AddDrawParameters(stages, *draw, parameters);
  for (const Result& stage : stages) {
    AddResources(stage.reflection.unused_resources, stage.reflection, parameters);
  }
  return parameters;
}

}  // namespace refract::host
