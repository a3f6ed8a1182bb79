// The one description of reflection's fields. The JSON (api/json.cc, host/reflection_json.cc), the
// C form (api/c_mirror.cc) and the OpenCL driver's program binaries (icd/binary.cc) are all derived
// from it.
//
// To add a field, append it to its struct in reflection.h and in refract_reflection.h, name it in
// the structured binding here, and give it a row. The build fails until the binding names it.
#pragma once

#include <cstdint>

#include "refract/reflection.h"
#include "refract/refract_reflection.h"
#include "serial/fields.h"
#include "serial/shader_fields.h"

namespace refract {

// Increase this when a key is removed or changes its meaning, but not when one is added.
inline constexpr int kJsonVersion = 1;

constexpr auto NamesOf(ScalarType /*type*/) {
  return EnumNames<ScalarType::kF64, REFRACT_SCALAR_F64>("bool", "i8", "u8", "i16", "u16", "i32",
                                                         "u32", "i64", "u64", "f16", "f32", "f64");
}

constexpr auto NamesOf(DataType::Kind /*kind*/) {
  return EnumNames<DataType::Kind::kOpaque, REFRACT_TYPE_OPAQUE>("scalar", "vector", "matrix",
                                                                 "array", "struct", "opaque");
}

constexpr auto NamesOf(Slot::Kind /*kind*/) {
  return EnumNames<Slot::Kind::kImageUnit, REFRACT_SLOT_IMAGE_UNIT>(
      "none", "descriptor", "push_constant", "specialization", "block", "buffer", "texture",
      "sampler", "threadgroup", "kernel_argument", "constant_buffer", "shader_resource",
      "unordered_access", "sampler_state", "uniform_block", "storage_block", "texture_unit",
      "image_unit");
}

constexpr auto NamesOf(TextureShape::Dimension /*dimension*/) {
  return EnumNames<TextureShape::Dimension::kBuffer, REFRACT_DIMENSION_BUFFER>("1d", "2d", "3d",
                                                                               "cube", "buffer");
}

constexpr auto NamesOf(ParameterDeclaration::Space /*space*/) {
  return EnumNames<ParameterDeclaration::Space::kLocal, REFRACT_SPACE_LOCAL>("private", "global",
                                                                             "constant", "local");
}

constexpr auto NamesOf(ParameterDeclaration::Access /*access*/) {
  return EnumNames<ParameterDeclaration::Access::kReadWrite, REFRACT_ACCESS_READ_WRITE>(
      "none", "read_only", "write_only", "read_write");
}

constexpr auto NamesOf(Resource::Kind /*kind*/) {
  return EnumNames<Resource::Kind::kSampler, REFRACT_RESOURCE_SAMPLER>(
      "storage_buffer", "uniform_buffer", "value", "workgroup_memory", "texture", "storage_texture",
      "sampler");
}

constexpr auto NamesOf(HiddenArgument::Kind /*kind*/) {
  return EnumNames<HiddenArgument::Kind::kLaunchPart, REFRACT_HIDDEN_LAUNCH_PART>(
      "buffer_size", "buffer_identity", "global_offset", "work_dimensions", "workgroup_size",
      "workgroup_memory", "printf_buffer", "program_data", "constant_data", "image_format",
      "first_workgroup", "workgroup_count", "image_alias", "program_setup", "loop_report",
      "first_vertex", "first_instance", "texture_levels", "texture_samples", "launch_part");
}

constexpr auto NamesOf(Stage /*stage*/) {
  return EnumNames<Stage::kFragment, REFRACT_STAGE_FRAGMENT>("compute", "vertex", "fragment");
}

constexpr auto NamesOf(DepthClamp /*clamp*/) {
  return EnumNames<DepthClamp::kDepthRange, REFRACT_DEPTH_CLAMP_DEPTH_RANGE>("none", "zero_to_one",
                                                                             "depth_range");
}

constexpr auto NamesOf(MetalPlatform /*platform*/) {
  return EnumNames<MetalPlatform::kIos, REFRACT_METAL_IOS>("unnamed", "macos", "ios");
}

template <>
struct Fields<DataType::Member> {
  using C = refract_member;
  static void Visit(auto& self, auto& field) {
    auto& [name, type, offset] = self;
    field("name", name, &C::name);
    field("type", type, &C::type);
    field("offset", offset, &C::offset);
  }
};

template <>
struct Fields<DataType> {
  using C = refract_data_type;
  static void Visit(auto& self, auto& field) {
    auto& [kind, scalar, size, alignment, element, count, stride, name, members] = self;
    using enum DataType::Kind;
    field("kind", kind, &C::kind);
    const bool has_scalar = kind == kScalar || kind == kVector || kind == kMatrix;
    const bool has_elements = kind == kVector || kind == kMatrix || kind == kArray;
    field("size", size, &C::size);
    field("alignment", alignment, &C::alignment);
    field("scalar", scalar, &C::scalar, has_scalar);
    field("element", element, &C::element, has_elements);
    field("count", count, &C::count, has_elements);
    field("stride", stride, &C::stride, has_elements);
    field("name", name, &C::name, kind == kStruct);
    field("members", members, CList(&C::members, &C::member_count), kind == kStruct);
  }
};

template <>
struct Fields<Slot> {
  using C = refract_slot;
  static void Visit(auto& self, auto& field) {
    auto& [kind, set, index, offset] = self;
    using enum Slot::Kind;
    field("kind", kind, &C::kind);
    const bool is_register = kind >= kConstantBuffer && kind <= kSamplerState;
    field("set", set, &C::set, kind == kDescriptor || kind == kBlock || is_register);
    field("index", index, &C::index, kind != kNone && kind != kPushConstant);
    field("offset", offset, &C::offset, kind == kPushConstant || kind == kBlock);
  }
};

template <>
struct Fields<Binding> {
  using C = refract_binding;
  static void Visit(auto& self, auto& field) {
    auto& [group, binding] = self;
    field("group", group, &C::group);
    field("binding", binding, &C::binding);
  }
};

template <>
struct Fields<TextureShape> {
  using C = refract_texture_shape;
  static void Visit(auto& self, auto& field) {
    auto& [dimension, arrayed, multisampled, depth, component, format, external] = self;
    field("dimension", dimension, &C::dimension);
    field("arrayed", arrayed, &C::arrayed);
    field("multisampled", multisampled, &C::multisampled);
    field("depth", depth, &C::depth);
    field("component", component, &C::component);
    field("format", format, &C::format, !format.empty());
    field("external", external, &C::external, external);
  }
};

template <>
struct Fields<ParameterDeclaration> {
  using C = refract_parameter_declaration;
  static void Visit(auto& self, auto& field) {
    auto& [type_name, space, access, is_const, is_volatile, is_restrict] = self;
    field("type_name", type_name, &C::type_name);
    field("space", space, &C::space);
    field("access", access, &C::access);
    field("is_const", is_const, &C::is_const);
    field("is_volatile", is_volatile, &C::is_volatile);
    field("is_restrict", is_restrict, &C::is_restrict);
  }
};

template <>
struct Fields<DescriptorPart> {
  using C = refract_descriptor_part;
  static void Visit(auto& self, auto& field) {
    auto& [combined, element, array_size, input_attachment] = self;
    field("combined", combined, &C::combined);
    field("element", element, &C::element);
    field("array_size", array_size, &C::array_size);
    field("input_attachment", input_attachment, &C::input_attachment);
  }
};

template <>
struct Fields<Resource> {
  using C = refract_resource;
  static void Visit(auto& self, auto& field) {
    auto& [name, kind, writable, type, binding, texture, comparison, slot, declaration, part,
           access, min_binding_size, sample_type, sampler_type, is_dead, array_size] = self;
    using enum Resource::Kind;
    field("name", name, &C::name);
    field("kind", kind, &C::kind);
    field("writable", writable, &C::writable);
    field("type", type, &C::type);
    field(kFlattened, binding, &C::binding);
    field("texture", texture, &C::texture, kind == kTexture || kind == kStorageTexture);
    field("comparison", comparison, &C::comparison, kind == kSampler);
    field("slot", slot, &C::slot);
    field("declaration", declaration, &C::declaration);
    field("part", part, &C::part);
    field("access", access, &C::access, access != ParameterDeclaration::Access::kNone);
    field("min_binding_size", min_binding_size, &C::min_binding_size, min_binding_size != 0);
    field("sample_type", sample_type, &C::sample_type, sample_type != Resource::SampleType::kNone);
    field("sampler_type", sampler_type, &C::sampler_type,
          sampler_type != Resource::SamplerType::kNone);
    field("is_dead", is_dead, &C::is_dead, is_dead);
    field("array_size", array_size, &C::array_size, array_size != 0);
  }
};

template <>
struct Fields<HiddenArgument> {
  using C = refract_hidden_argument;
  static void Visit(auto& self, auto& field) {
    auto& [kind, resource, size, slot, array] = self;
    using enum HiddenArgument::Kind;
    field("kind", kind, &C::kind);
    const bool has_resource = kind == kBufferSize || kind == kBufferIdentity ||
                              kind == kImageFormat || kind == kImageAlias ||
                              kind == kTextureLevels || kind == kTextureSamples;
    field("resource", resource, &C::resource, has_resource);
    field("size", size, &C::size, kind == kWorkgroupMemory || kind == kProgramData);
    field("slot", slot, &C::slot);
    field("array", array, &C::array);
  }
};

template <>
struct Fields<ArgumentBlock> {
  using C = refract_argument_block;
  static void Visit(auto& self, auto& field) {
    auto& [slot, size] = self;
    field("slot", slot, &C::slot);
    field("size", size, &C::size);
  }
};

template <>
struct Fields<StageVariable> {
  using C = refract_stage_variable;
  static void Visit(auto& self, auto& field) {
    auto& [name, location, type, blend_source, interpolation, sampling] = self;
    field("name", name, &C::name);
    field("location", location, &C::location);
    field("type", type, &C::type);
    field("blend_source", blend_source, &C::blend_source);
    field("interpolation", interpolation, &C::interpolation,
          interpolation != StageVariable::Interpolation::kNone);
    field("sampling", sampling, &C::sampling, sampling != StageVariable::Sampling::kNone);
  }
};

template <>
struct Fields<EntryPoint> {
  using C = refract_entry_point;
  static void Visit(auto& self, auto& field) {
    auto& [name, target_name, stage, workgroup_size, subgroup_size, needs_safe_math, resources,
           hidden_arguments, inputs, outputs, attributes, depth_clamp, blocks, writes_point_size,
           sample_mask, built_in_inputs, built_in_outputs, sampled_pairs, overrides,
           kept_workgroup_size, early_depth_test, subgroup_matrices] = self;
    field("name", name, &C::name);
    field("target_name", target_name, &C::target_name);
    field("stage", stage, &C::stage);
    field("workgroup_size", workgroup_size, &C::workgroup_size);
    field("subgroup_size", subgroup_size, &C::subgroup_size, subgroup_size != 0);
    field("needs_safe_math", needs_safe_math, &C::needs_safe_math);
    field("resources", resources, CList(&C::resources, &C::resource_count));
    field("hidden_arguments", hidden_arguments,
          CList(&C::hidden_arguments, &C::hidden_argument_count));
    field("inputs", inputs, CList(&C::inputs, &C::input_count), stage != Stage::kCompute);
    field("outputs", outputs, CList(&C::outputs, &C::output_count), stage != Stage::kCompute);
    field("attributes", attributes, &C::attributes, !attributes.empty());
    field("depth_clamp", depth_clamp, &C::depth_clamp, depth_clamp != DepthClamp::kNone);
    field("blocks", blocks, CList(&C::blocks, &C::block_count), !blocks.empty());
    field("writes_point_size", writes_point_size, &C::writes_point_size, writes_point_size);
    field("sample_mask", sample_mask, &C::sample_mask, sample_mask != UINT32_MAX);
    field("built_in_inputs", built_in_inputs, CList(&C::built_in_inputs, &C::built_in_input_count),
          !built_in_inputs.empty());
    field("built_in_outputs", built_in_outputs,
          CList(&C::built_in_outputs, &C::built_in_output_count), !built_in_outputs.empty());
    field("sampled_pairs", sampled_pairs, CList(&C::sampled_pairs, &C::sampled_pair_count),
          !sampled_pairs.empty());
    field("overrides", overrides, CList(&C::overrides, &C::override_count), !overrides.empty());
    field("kept_workgroup_size", kept_workgroup_size,
          CList(&C::kept_workgroup_size, &C::kept_workgroup_size_count),
          !kept_workgroup_size.empty());
    field("early_depth_test", early_depth_test, &C::early_depth_test, early_depth_test);
    field("subgroup_matrices", subgroup_matrices,
          CList(&C::subgroup_matrices, &C::subgroup_matrix_count), !subgroup_matrices.empty());
  }
};

template <>
struct Fields<Override> {
  using C = refract_override;
  static void Visit(auto& self, auto& field) {
    auto& [name, id, type, has_default, default_value, value, bits, is_kept, slot] = self;
    field("name", name, &C::name);
    field("type", type, &C::type);
    field("has_default", has_default, &C::has_default);
    field("id", id, &C::id);
    field("default_value", default_value, &C::default_value);
    field("value", value, &C::value);
    field("bits", bits, &C::bits, value.has_value());
    field("is_kept", is_kept, &C::is_kept, is_kept);
    field("slot", slot, &C::slot, slot.kind != Slot::Kind::kNone);
  }
};

template <>
struct Fields<MslRequirements> {
  using C = refract_msl_requirements;
  static void Visit(auto& self, auto& field) {
    auto& [version, safe_math, preserve_invariance, platform, argument_buffers, zero_global_offset,
           demote_doubles, precise_functions] = self;
    field("version", version, &C::version);
    field("safe_math", safe_math, &C::safe_math);
    field("preserve_invariance", preserve_invariance, &C::preserve_invariance);
    field("platform", platform, &C::platform, platform != MetalPlatform::kUnnamed);
    field("argument_buffers", argument_buffers, &C::argument_buffers, argument_buffers);
    field("zero_global_offset", zero_global_offset, &C::zero_global_offset, zero_global_offset);
    field("demote_doubles", demote_doubles, &C::demote_doubles, demote_doubles);
    field("precise_functions", precise_functions, &C::precise_functions, precise_functions);
  }
};

template <>
struct Fields<VulkanRequirements> {
  using C = refract_vulkan_requirements;
  static void Visit(auto& self, auto& field) {
    auto& [features, subgroup_operations, subgroup_stages] = self;
    field("features", features, CList(&C::features, &C::feature_count));
    field("subgroup_operations", subgroup_operations, &C::subgroup_operations);
    field("subgroup_stages", subgroup_stages, &C::subgroup_stages);
  }
};

template <>
struct Fields<HlslRequirements> {
  using C = refract_hlsl_requirements;
  static void Visit(auto& self, auto& field) {
    auto& [shader_model, has_16bit_types] = self;
    field("shader_model", shader_model, &C::shader_model);
    field("has_16bit_types", has_16bit_types, &C::has_16bit_types);
  }
};

template <>
struct Fields<GlslUniform> {
  using C = refract_glsl_uniform;
  static void Visit(auto& self, auto& field) {
    auto& [name, slot, texture, sampler] = self;
    field("name", name, &C::name);
    field("slot", slot, &C::slot);
    field("texture", texture, &C::texture);
    field("sampler", sampler, &C::sampler);
  }
};

template <>
struct Fields<GlslRequirements> {
  using C = refract_glsl_requirements;
  static void Visit(auto& self, auto& field) {
    auto& [version, extensions, uniforms, clip_distances] = self;
    field("version", version, &C::version);
    field("extensions", extensions, CList(&C::extensions, &C::extension_count));
    field("uniforms", uniforms, CList(&C::uniforms, &C::uniform_count));
    field("clip_distances", clip_distances, &C::clip_distances, clip_distances != 0);
  }
};

template <>
struct Fields<Reflection> {
  using C = refract_reflection;
  static void Visit(auto& self, auto& field) {
    auto& [entry_points, unused_resources, types, features, overrides, strings, constant_data,
           program_data, msl, vulkan, hlsl, glsl, constants] = self;
    field("features", features, CList(&C::features, &C::feature_count));
    field("entry_points", entry_points, CList(&C::entry_points, &C::entry_point_count));
    field("unused_resources", unused_resources,
          CList(&C::unused_resources, &C::unused_resource_count));
    field("types", types, CList(&C::types, &C::type_count));
    field("overrides", overrides, CList(&C::overrides, &C::override_count));
    field("constants", constants, CList(&C::constants, &C::constant_count), !constants.empty());
    field("msl", msl, &C::msl, msl.version != 0);
    field("vulkan", vulkan, &C::vulkan,
          !vulkan.features.empty() || vulkan.subgroup_operations != 0);
    field("hlsl", hlsl, &C::hlsl, hlsl.shader_model != 0);
    field("glsl", glsl, &C::glsl, glsl.version != 0);
    field("strings", strings, CList(&C::strings, &C::string_count), !strings.empty());
    field("constant_data", constant_data, CList(&C::constant_data, &C::constant_data_size),
          !constant_data.empty());
    field("program_data", program_data, CList(&C::program_data, &C::program_data_size),
          !program_data.empty());
  }
};

}  // namespace refract
