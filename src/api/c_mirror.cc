#include "api/c_mirror.h"

namespace refract {
namespace {

template <typename Enum>
constexpr uint32_t Number(Enum value) {
  return static_cast<uint32_t>(value);
}

// The C and C++ enums only ever grow at the end, so comparing their last values shows that they
// match.
static_assert(Number(Status::kUnavailable) == REFRACT_STATUS_UNAVAILABLE);
static_assert(Number(Severity::kNote) == REFRACT_SEVERITY_NOTE);
static_assert(Number(ScalarType::kF64) == REFRACT_SCALAR_F64);
static_assert(Number(DataType::Kind::kOpaque) == REFRACT_TYPE_OPAQUE);
static_assert(Number(Slot::Kind::kKernelArgument) == REFRACT_SLOT_KERNEL_ARGUMENT);
static_assert(Number(TextureShape::Dimension::kBuffer) == REFRACT_DIMENSION_BUFFER);
static_assert(Number(ParameterDeclaration::Space::kLocal) == REFRACT_SPACE_LOCAL);
static_assert(Number(ParameterDeclaration::Access::kReadWrite) == REFRACT_ACCESS_READ_WRITE);
static_assert(Number(Resource::Kind::kSampler) == REFRACT_RESOURCE_SAMPLER);
static_assert(Number(HiddenArgument::Kind::kLoopReport) == REFRACT_HIDDEN_LOOP_REPORT);
static_assert(Number(Stage::kFragment) == REFRACT_STAGE_FRAGMENT);
static_assert(Number(DepthClamp::kDepthRange) == REFRACT_DEPTH_CLAMP_DEPTH_RANGE);

class Mirror {
 public:
  explicit Mirror(std::pmr::monotonic_buffer_resource& memory) : allocator_(&memory) {}

  template <typename T>
  auto OfAny(const std::optional<T>& item) {
    return item ? Of(*item) : nullptr;
  }

  template <typename T>
  auto OfAll(const std::vector<T>& items) {
    auto* pointers = allocator_.allocate_object<decltype(Of(items[0]))>(items.size());
    for (size_t index = 0; index < items.size(); ++index) pointers[index] = Of(items[index]);
    return pointers;
  }

  const char* Of(const std::string& text) { return text.c_str(); }
  const char* Of(Feature feature) { return FeatureName(feature).data(); }
  const uint32_t* Of(const uint32_t& number) { return &number; }
  const uint32_t* Of(const std::array<uint32_t, 3>& size) { return size.data(); }

  const refract_diagnostic* Of(const Diagnostic& diagnostic) {
    return New<refract_diagnostic>({Number(diagnostic.severity), Of(diagnostic.message),
                                    Of(diagnostic.file), diagnostic.line, diagnostic.column,
                                    diagnostic.length, Of(diagnostic.source_line)});
  }

  const refract_member* Of(const DataType::Member& member) {
    return New<refract_member>({Of(member.name), member.type, member.offset});
  }

  const refract_data_type* Of(const DataType& type) {
    return New<refract_data_type>({Number(type.kind), Number(type.scalar), type.size,
                                   type.alignment, type.element, type.count, type.stride,
                                   Of(type.name), OfAll(type.members), type.members.size()});
  }

  const refract_slot* Of(const Slot& slot) {
    return New<refract_slot>({Number(slot.kind), slot.set, slot.index, slot.offset});
  }

  const refract_binding* Of(Binding binding) {
    return New<refract_binding>({binding.group, binding.binding});
  }

  const refract_texture_shape* Of(const TextureShape& shape) {
    return New<refract_texture_shape>({Number(shape.dimension), shape.arrayed, shape.multisampled,
                                       shape.depth, Number(shape.component), Of(shape.format),
                                       shape.external});
  }

  const refract_parameter_declaration* Of(const ParameterDeclaration& declared) {
    return New<refract_parameter_declaration>({Of(declared.type_name), Number(declared.space),
                                               Number(declared.access), declared.is_const,
                                               declared.is_volatile, declared.is_restrict});
  }

  const refract_resource* Of(const Resource& resource) {
    return New<refract_resource>({Of(resource.name), Number(resource.kind), resource.writable,
                                  resource.type, OfAny(resource.binding), Of(resource.texture),
                                  resource.comparison, Of(resource.slot),
                                  OfAny(resource.declaration)});
  }

  const refract_hidden_argument* Of(const HiddenArgument& hidden) {
    return New<refract_hidden_argument>(
        {Number(hidden.kind), hidden.resource, hidden.size, Of(hidden.slot)});
  }

  const refract_stage_variable* Of(const StageVariable& variable) {
    return New<refract_stage_variable>(
        {Of(variable.name), variable.location, variable.type, OfAny(variable.blend_source)});
  }

  const refract_entry_point* Of(const EntryPoint& entry) {
    return New<refract_entry_point>({.name = Of(entry.name),
                                     .target_name = Of(entry.target_name),
                                     .stage = Number(entry.stage),
                                     .workgroup_size = OfAny(entry.workgroup_size),
                                     .subgroup_size = entry.subgroup_size,
                                     .needs_safe_math = entry.needs_safe_math,
                                     .resources = OfAll(entry.resources),
                                     .resource_count = entry.resources.size(),
                                     .hidden_arguments = OfAll(entry.hidden_arguments),
                                     .hidden_argument_count = entry.hidden_arguments.size(),
                                     .inputs = OfAll(entry.inputs),
                                     .input_count = entry.inputs.size(),
                                     .outputs = OfAll(entry.outputs),
                                     .output_count = entry.outputs.size(),
                                     .attributes = Of(entry.attributes),
                                     .depth_clamp = Number(entry.depth_clamp)});
  }

  const refract_override* Of(const Override& declared) {
    return New<refract_override>(
        {Of(declared.name), OfAny(declared.id), Number(declared.type), declared.has_default});
  }

  const refract_msl_requirements* Of(const MslRequirements& msl) {
    return New<refract_msl_requirements>({msl.version, msl.safe_math, msl.preserve_invariance});
  }

  const refract_vulkan_requirements* Of(const VulkanRequirements& vulkan) {
    return New<refract_vulkan_requirements>({OfAll(vulkan.features), vulkan.features.size(),
                                             vulkan.subgroup_operations, vulkan.subgroup_stages});
  }

  const refract_reflection* Of(const Reflection& reflection) {
    const std::vector<Feature> features = reflection.features.List();
    return New<refract_reflection>({.entry_points = OfAll(reflection.entry_points),
                                    .entry_point_count = reflection.entry_points.size(),
                                    .unused_resources = OfAll(reflection.unused_resources),
                                    .unused_resource_count = reflection.unused_resources.size(),
                                    .types = OfAll(reflection.types),
                                    .type_count = reflection.types.size(),
                                    .features = OfAll(features),
                                    .feature_count = features.size(),
                                    .overrides = OfAll(reflection.overrides),
                                    .override_count = reflection.overrides.size(),
                                    .strings = OfAll(reflection.strings),
                                    .string_count = reflection.strings.size(),
                                    .constant_data = reflection.constant_data.data(),
                                    .constant_data_size = reflection.constant_data.size(),
                                    .program_data = reflection.program_data.data(),
                                    .program_data_size = reflection.program_data.size(),
                                    .msl = Of(reflection.msl),
                                    .vulkan = Of(reflection.vulkan)});
  }

 private:
  template <typename T>
  const T* New(const T& value) {
    return allocator_.new_object<T>(value);
  }

  std::pmr::polymorphic_allocator<> allocator_;
};

}  // namespace

refract_result MirrorInC(const Result& result, std::pmr::monotonic_buffer_resource& memory) {
  Mirror mirror(memory);
  return {.status = Number(result.status),
          .code = result.code.c_str(),
          .code_size = result.code.size(),
          .reflection = mirror.Of(result.reflection),
          .diagnostics = mirror.OfAll(result.diagnostics),
          .diagnostic_count = result.diagnostics.size(),
          .included_files = mirror.OfAll(result.included_files),
          .included_file_count = result.included_files.size()};
}

}  // namespace refract
