// MergeStages of the public API.

#include <algorithm>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "base/concat.h"
#include "refract/pipeline.h"
#include "serial/reflection_fields.h"

namespace refract {
namespace {

using Access = ParameterDeclaration::Access;

template <typename Enum>
std::string_view NameOf(Enum value) {
  return NamesOf(value).at(static_cast<size_t>(value));
}

// This and the next function cover all that must match between stages, so their texts can be
// compared.
std::string Describe(const Resource& resource) {
  using enum Resource::Kind;
  if (resource.kind == kSampler) return resource.comparison ? "a comparison sampler" : "a sampler";
  if (resource.kind == kUniformBuffer) return "a uniform buffer";
  if (resource.kind != kTexture && resource.kind != kStorageTexture) return "a storage buffer";
  const TextureShape& shape = resource.texture;
  if (shape.external) return "an external texture";
  return Concat("a ", shape.multisampled ? "multisampled " : "", NameOf(shape.dimension),
                shape.arrayed ? " array" : "", shape.depth ? " depth" : "",
                resource.kind == kStorageTexture ? " storage" : "", " texture of ",
                shape.format.empty() ? NameOf(shape.component) : shape.format);
}

std::string Describe(const StageVariable& variable, const Reflection& reflection) {
  const DataType type =
      variable.type < reflection.types.size() ? reflection.types[variable.type] : DataType();
  const bool is_vector = type.kind == DataType::Kind::kVector;
  const bool has_sampling = variable.sampling != StageVariable::Sampling::kNone;
  return Concat('\'', is_vector ? Concat("vec", type.count, '<') : "", NameOf(type.scalar),
                is_vector ? ">" : "", "' with @interpolate(", NameOf(variable.interpolation),
                has_sampling ? Concat(", ", NameOf(variable.sampling)) : "", ')');
}

// Whether a layout has a place for it. The other slots hold a value or a size.
bool TakesPlace(Slot slot) {
  using enum Slot::Kind;
  return slot.kind != kNone && slot.kind != kPushConstant && slot.kind != kBlock &&
         slot.kind != kSpecialization && slot.kind != kThreadgroup && slot.kind != kKernelArgument;
}

// Identifies an entry: by its binding and its part of that or, if it has none, by its slot.
using Key = std::tuple<bool, uint32_t, uint32_t, uint32_t, uint32_t>;

Key KeyOf(const Resource& resource) {
  const Slot slot = resource.slot;
  if (!resource.binding) return {true, static_cast<uint32_t>(slot.kind), slot.set, slot.index, 0};
  const DescriptorPart part = resource.part.value_or(DescriptorPart());
  return {false, resource.binding->group, resource.binding->binding, part.element,
          part.combined && resource.kind == Resource::Kind::kSampler ? 1 : 0};
}

struct FoundStage {
  const Reflection* reflection;
  const EntryPoint* entry;
};

class Merger {
 public:
  PipelineLayout Merge(std::span<const PipelineStage> stages);

 private:
  void Report(Severity severity, DiagnosticCode code, const auto&... pieces) {
    layout_.diagnostics.push_back(
        {.severity = severity, .message = Concat(pieces...), .code = code});
    layout_.ok = layout_.ok && severity != Severity::kError;
  }
  void Fail(DiagnosticCode code, const auto&... pieces) {
    Report(Severity::kError, code, pieces...);
  }

  void FindStage(const PipelineStage& stage);
  void CheckVaryings(FoundStage vertex, FoundStage fragment);
  void AddStage(const EntryPoint& entry);
  void Add(const EntryPoint& entry, const Resource& resource);
  void Combine(Resource& merged, const Resource& resource);
  void RequireOwnDescriptor(const Resource& resource);

  std::map<Stage, FoundStage> stages_;
  std::map<Key, LayoutEntry> entries_;
  std::map<std::pair<uint32_t, uint32_t>, const Resource*> descriptors_;  // By set and binding.
  PipelineLayout layout_;
};

PipelineLayout Merger::Merge(std::span<const PipelineStage> stages) {
  for (const PipelineStage& stage : stages) FindStage(stage);
  if (stages.empty() ||
      (layout_.ok && (stages_.size() != stages.size() ||
                      (stages_.contains(Stage::kCompute) && stages.size() > 1)))) {
    Fail(DiagnosticCode::kInvalidOptions,
         "a pipeline has one compute stage, or a vertex stage, a fragment stage or one of each");
  }
  if (!layout_.ok) return layout_;
  if (stages_.size() == 2) CheckVaryings(stages_.at(Stage::kVertex), stages_.at(Stage::kFragment));
  for (const auto& [stage, found] : stages_) AddStage(*found.entry);
  if (!layout_.ok) return layout_;
  for (auto& [key, entry] : entries_) layout_.entries.push_back(std::move(entry));
  return layout_;
}

void Merger::FindStage(const PipelineStage& stage) {
  if (stage.reflection == nullptr)
    return Fail(DiagnosticCode::kInvalidOptions, "a stage has no reflection");
  const std::vector<EntryPoint>& entries = stage.reflection->entry_points;
  const auto found = stage.entry_point.empty() && entries.size() == 1
                         ? entries.begin()
                         : std::ranges::find(entries, stage.entry_point, &EntryPoint::name);
  if (found != entries.end()) {
    stages_.emplace(found->stage, FoundStage{stage.reflection, &*found});
  } else if (stage.entry_point.empty()) {
    Fail(DiagnosticCode::kMissingEntryPoint,
         "a stage names no entry point, and its reflection has ", entries.size());
  } else {
    Fail(DiagnosticCode::kMissingEntryPoint, "there is no entry point '", stage.entry_point, '\'');
  }
}

void Merger::CheckVaryings(FoundStage vertex, FoundStage fragment) {
  const std::vector<StageVariable>& outputs = vertex.entry->outputs;
  for (const StageVariable& input : fragment.entry->inputs) {
    const std::string reads =
        Concat('\'', fragment.entry->name, "' reads @location(", input.location, ')');
    const auto output = std::ranges::find(outputs, input.location, &StageVariable::location);
    if (output == outputs.end()) {
      Fail(DiagnosticCode::kLink, reads, ", which '", vertex.entry->name, "' does not write");
      continue;
    }
    const std::string read = Describe(input, *fragment.reflection);
    const std::string written = Describe(*output, *vertex.reflection);
    if (read != written) {
      Fail(DiagnosticCode::kLink, reads, " as ", read, ", but '", vertex.entry->name, "' writes ",
           written);
    }
  }
}

void Merger::AddStage(const EntryPoint& entry) {
  for (const Resource& resource : entry.resources) {
    const bool is_immediate = resource.kind == Resource::Kind::kValue && !resource.declaration;
    if (resource.binding || is_immediate || TakesPlace(resource.slot)) Add(entry, resource);
    RequireOwnDescriptor(resource);
  }
  for (const ArgumentBlock& block : entry.blocks)
    Add(entry,
        {.kind = Resource::Kind::kValue, .slot = block.slot, .min_binding_size = block.size});
  for (const HiddenArgument& hidden : entry.hidden_arguments) {
    if (!TakesPlace(hidden.slot)) continue;
    const bool is_alias = hidden.kind == HiddenArgument::Kind::kImageAlias &&
                          hidden.resource < entry.resources.size();
    Resource resource = {.writable = hidden.kind != HiddenArgument::Kind::kConstantData,
                         .min_binding_size = hidden.size};
    if (is_alias) resource = entry.resources[hidden.resource];
    resource.slot = hidden.slot;
    Add(entry, resource);
  }
}

void Merger::Add(const EntryPoint& entry, const Resource& resource) {
  const auto [found, is_new] = entries_.try_emplace(KeyOf(resource), LayoutEntry{resource});
  auto& [merged, uses] = found->second;
  if (!is_new) Combine(merged, resource);
  // An immediate is both a resource and a block.
  if (is_new || uses.back().stage != entry.stage) uses.push_back({entry.stage, resource.slot});
}

// Only a vertex stage and then a fragment stage can both have a binding.
void Merger::Combine(Resource& merged, const Resource& resource) {
  merged.min_binding_size = std::max(merged.min_binding_size, resource.min_binding_size);
  if (!merged.binding) return;
  const auto report = [&](Severity severity, std::string_view first, std::string_view second,
                          std::string_view end) {
    Report(severity, DiagnosticCode::kInvalidBinding, "@group(", merged.binding->group,
           ") @binding(", merged.binding->binding, ") is ", first, " in the vertex stage ('",
           merged.name, "'), but ", second, " in the fragment stage ('", resource.name, "')", end);
  };
  if (Describe(merged) != Describe(resource))
    return report(Severity::kError, Describe(merged), Describe(resource), "");
  if (merged.array_size != resource.array_size) {
    const auto count = [](uint32_t size) {
      return size == 0 ? "no array" : Concat("an array of ", size);
    };
    return report(Severity::kError, count(merged.array_size), count(resource.array_size), "");
  }
  if (merged.access != resource.access) {
    report(Severity::kWarning, NameOf(merged.access), NameOf(resource.access),
           ", which WebGPU does not allow");
    merged.access = Access::kReadWrite;
  }
  merged.writable = merged.writable || resource.writable;
  merged.is_dead = merged.is_dead && resource.is_dead;
  if (resource.sample_type == Resource::SampleType::kFloat)
    merged.sample_type = resource.sample_type;
  if (resource.sampler_type == Resource::SamplerType::kNonFiltering)
    merged.sampler_type = resource.sampler_type;
}

// Stages that were compiled with different remaps can send two bindings to one descriptor.
void Merger::RequireOwnDescriptor(const Resource& resource) {
  const Slot slot = resource.slot;
  if (slot.kind != Slot::Kind::kDescriptor) return;
  const Resource& first =
      *descriptors_.try_emplace({slot.set, slot.index}, &resource).first->second;
  if (first.binding == resource.binding) return;
  Fail(DiagnosticCode::kInvalidBinding, '\'', first.name, "' and '", resource.name,
       "' both go to binding ", slot.index, " of set ", slot.set);
}

}  // namespace

PipelineLayout MergeStages(std::span<const PipelineStage> stages) { return Merger().Merge(stages); }

}  // namespace refract
