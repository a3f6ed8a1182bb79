/* Reflection for C: reflection.h, member for member. A list is an array of pointers and a count,
 * and what is optional is a pointer that may be NULL. Include refract.h, which says how these grow.
 */
#ifndef REFRACT_REFRACT_REFLECTION_H
#define REFRACT_REFRACT_REFLECTION_H

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
  REFRACT_SCALAR_BOOL,
  REFRACT_SCALAR_I8,
  REFRACT_SCALAR_U8,
  REFRACT_SCALAR_I16,
  REFRACT_SCALAR_U16,
  REFRACT_SCALAR_I32,
  REFRACT_SCALAR_U32,
  REFRACT_SCALAR_I64,
  REFRACT_SCALAR_U64,
  REFRACT_SCALAR_F16,
  REFRACT_SCALAR_F32,
  REFRACT_SCALAR_F64
};

enum {
  REFRACT_TYPE_SCALAR,
  REFRACT_TYPE_VECTOR,
  REFRACT_TYPE_MATRIX,
  REFRACT_TYPE_ARRAY,
  REFRACT_TYPE_STRUCT,
  REFRACT_TYPE_OPAQUE
};

typedef struct refract_member {
  const char* name;
  uint32_t type;
  uint32_t offset;
} refract_member;

typedef struct refract_data_type {
  uint32_t kind;
  uint32_t scalar;
  uint32_t size;
  uint32_t alignment;
  uint32_t element;
  uint32_t count;
  uint32_t stride;
  const char* name;
  const refract_member* const* members;
  size_t member_count;
} refract_data_type;

enum {
  REFRACT_SLOT_NONE,
  REFRACT_SLOT_DESCRIPTOR,
  REFRACT_SLOT_PUSH_CONSTANT,
  REFRACT_SLOT_SPECIALIZATION,
  REFRACT_SLOT_BLOCK,
  REFRACT_SLOT_BUFFER,
  REFRACT_SLOT_TEXTURE,
  REFRACT_SLOT_SAMPLER,
  REFRACT_SLOT_THREADGROUP,
  REFRACT_SLOT_KERNEL_ARGUMENT,
  REFRACT_SLOT_CONSTANT_BUFFER,
  REFRACT_SLOT_SHADER_RESOURCE,
  REFRACT_SLOT_UNORDERED_ACCESS,
  REFRACT_SLOT_SAMPLER_STATE,
  REFRACT_SLOT_UNIFORM_BLOCK,
  REFRACT_SLOT_STORAGE_BLOCK,
  REFRACT_SLOT_TEXTURE_UNIT,
  REFRACT_SLOT_IMAGE_UNIT
};

typedef struct refract_slot {
  uint32_t kind;
  uint32_t set;
  uint32_t index;
  uint32_t offset;
} refract_slot;

/* The caller fills in this struct too, so it will never gain a member. */
typedef struct refract_binding {
  uint32_t group;
  uint32_t binding;
} refract_binding;

enum {
  REFRACT_DIMENSION_1D,
  REFRACT_DIMENSION_2D,
  REFRACT_DIMENSION_3D,
  REFRACT_DIMENSION_CUBE,
  REFRACT_DIMENSION_BUFFER
};

typedef struct refract_texture_shape {
  uint32_t dimension;
  bool arrayed;
  bool multisampled;
  bool depth;
  uint32_t component;
  const char* format;
  bool external;
} refract_texture_shape;

enum { REFRACT_SPACE_PRIVATE, REFRACT_SPACE_GLOBAL, REFRACT_SPACE_CONSTANT, REFRACT_SPACE_LOCAL };
enum {
  REFRACT_ACCESS_NONE,
  REFRACT_ACCESS_READ_ONLY,
  REFRACT_ACCESS_WRITE_ONLY,
  REFRACT_ACCESS_READ_WRITE
};

typedef struct refract_parameter_declaration {
  const char* type_name;
  uint32_t space;
  uint32_t access;
  bool is_const;
  bool is_volatile;
  bool is_restrict;
} refract_parameter_declaration;

enum {
  REFRACT_RESOURCE_STORAGE_BUFFER,
  REFRACT_RESOURCE_UNIFORM_BUFFER,
  REFRACT_RESOURCE_VALUE,
  REFRACT_RESOURCE_WORKGROUP_MEMORY,
  REFRACT_RESOURCE_TEXTURE,
  REFRACT_RESOURCE_STORAGE_TEXTURE,
  REFRACT_RESOURCE_SAMPLER
};

typedef struct refract_descriptor_part {
  bool combined;
  uint32_t element;
  uint32_t array_size;
  const uint32_t* input_attachment;
} refract_descriptor_part;

enum {
  REFRACT_SAMPLE_NONE,
  REFRACT_SAMPLE_FLOAT,
  REFRACT_SAMPLE_UNFILTERABLE_FLOAT,
  REFRACT_SAMPLE_DEPTH,
  REFRACT_SAMPLE_SINT,
  REFRACT_SAMPLE_UINT
};
enum {
  REFRACT_SAMPLER_NONE,
  REFRACT_SAMPLER_FILTERING,
  REFRACT_SAMPLER_NON_FILTERING,
  REFRACT_SAMPLER_COMPARISON
};

typedef struct refract_resource {
  const char* name;
  uint32_t kind;
  bool writable;
  uint32_t type;
  const refract_binding* binding;
  const refract_texture_shape* texture;
  bool comparison;
  const refract_slot* slot;
  const refract_parameter_declaration* declaration;
  const refract_descriptor_part* part;
  uint32_t access;
  uint32_t min_binding_size;
  uint32_t sample_type;
  uint32_t sampler_type;
  bool is_dead;
  uint32_t array_size;
} refract_resource;

typedef struct refract_sampled_pair {
  uint32_t texture;
  uint32_t sampler;
  uint32_t sampler_type;
} refract_sampled_pair;

typedef struct refract_kept_size {
  uint32_t value;
  const char* override_name;
} refract_kept_size;

typedef struct refract_kept_array {
  const char* name;
  const refract_kept_size* count;
  uint32_t stride;
} refract_kept_array;

enum {
  REFRACT_HIDDEN_BUFFER_SIZE,
  REFRACT_HIDDEN_BUFFER_IDENTITY,
  REFRACT_HIDDEN_GLOBAL_OFFSET,
  REFRACT_HIDDEN_WORK_DIMENSIONS,
  REFRACT_HIDDEN_WORKGROUP_SIZE,
  REFRACT_HIDDEN_WORKGROUP_MEMORY,
  REFRACT_HIDDEN_PRINTF_BUFFER,
  REFRACT_HIDDEN_PROGRAM_DATA,
  REFRACT_HIDDEN_CONSTANT_DATA,
  REFRACT_HIDDEN_IMAGE_FORMAT,
  REFRACT_HIDDEN_FIRST_WORKGROUP,
  REFRACT_HIDDEN_WORKGROUP_COUNT,
  REFRACT_HIDDEN_IMAGE_ALIAS,
  REFRACT_HIDDEN_PROGRAM_SETUP,
  REFRACT_HIDDEN_LOOP_REPORT,
  REFRACT_HIDDEN_FIRST_VERTEX,
  REFRACT_HIDDEN_FIRST_INSTANCE,
  REFRACT_HIDDEN_TEXTURE_LEVELS,
  REFRACT_HIDDEN_TEXTURE_SAMPLES,
  REFRACT_HIDDEN_LAUNCH_PART
};

typedef struct refract_hidden_argument {
  uint32_t kind;
  uint32_t resource;
  uint32_t size;
  const refract_slot* slot;
  const refract_kept_array* array;
} refract_hidden_argument;

typedef struct refract_argument_block {
  const refract_slot* slot;
  uint32_t size;
} refract_argument_block;

enum { REFRACT_STAGE_COMPUTE, REFRACT_STAGE_VERTEX, REFRACT_STAGE_FRAGMENT };

enum {
  REFRACT_INTERPOLATION_NONE,
  REFRACT_INTERPOLATION_PERSPECTIVE,
  REFRACT_INTERPOLATION_LINEAR,
  REFRACT_INTERPOLATION_FLAT
};
enum {
  REFRACT_SAMPLING_NONE,
  REFRACT_SAMPLING_CENTER,
  REFRACT_SAMPLING_CENTROID,
  REFRACT_SAMPLING_SAMPLE
};

typedef struct refract_stage_variable {
  const char* name;
  uint32_t location;
  uint32_t type;
  const uint32_t* blend_source;
  uint32_t interpolation;
  uint32_t sampling;
} refract_stage_variable;

typedef struct refract_built_in_value {
  const char* name;
  bool invariant;
  uint32_t count;
} refract_built_in_value;

enum { REFRACT_DEPTH_CLAMP_NONE, REFRACT_DEPTH_CLAMP_ZERO_TO_ONE, REFRACT_DEPTH_CLAMP_DEPTH_RANGE };

typedef struct refract_subgroup_matrix_config {
  uint32_t component_type;
  uint32_t result_type;
  uint32_t m;
  uint32_t n;
  uint32_t k;
} refract_subgroup_matrix_config;

typedef struct refract_entry_point {
  const char* name;
  const char* target_name;
  uint32_t stage;
  const uint32_t* workgroup_size; /* It points to three numbers. */
  uint32_t subgroup_size;
  bool needs_safe_math;
  const refract_resource* const* resources;
  size_t resource_count;
  const refract_hidden_argument* const* hidden_arguments;
  size_t hidden_argument_count;
  const refract_stage_variable* const* inputs;
  size_t input_count;
  const refract_stage_variable* const* outputs;
  size_t output_count;
  const char* attributes;
  uint32_t depth_clamp;
  const refract_argument_block* const* blocks;
  size_t block_count;
  bool writes_point_size;
  uint32_t sample_mask;
  const refract_built_in_value* const* built_in_inputs;
  size_t built_in_input_count;
  const refract_built_in_value* const* built_in_outputs;
  size_t built_in_output_count;
  const refract_sampled_pair* const* sampled_pairs;
  size_t sampled_pair_count;
  const uint32_t* overrides;
  size_t override_count;
  const refract_kept_size* const* kept_workgroup_size;
  size_t kept_workgroup_size_count;
  bool early_depth_test;
  const refract_subgroup_matrix_config* const* subgroup_matrices;
  size_t subgroup_matrix_count;
} refract_entry_point;

typedef struct refract_override {
  const char* name;
  const uint32_t* id;
  uint32_t type;
  bool has_default;
  const double* default_value;
  const double* value;
  uint32_t bits;
  bool is_kept;
  const refract_slot* slot;
} refract_override;

typedef struct refract_named_constant {
  const char* name;
  uint32_t type;
  const double* values;
  size_t value_count;
} refract_named_constant;

enum { REFRACT_METAL_UNNAMED, REFRACT_METAL_MACOS, REFRACT_METAL_IOS };

typedef struct refract_msl_requirements {
  uint32_t version;
  bool safe_math;
  bool preserve_invariance;
  uint32_t platform;
  bool argument_buffers;
  bool zero_global_offset;
  bool demote_doubles;
  bool precise_functions;
} refract_msl_requirements;

typedef struct refract_vulkan_requirements {
  const char* const* features;
  size_t feature_count;
  uint32_t subgroup_operations;
  uint32_t subgroup_stages;
} refract_vulkan_requirements;

typedef struct refract_hlsl_requirements {
  uint32_t shader_model;
  bool has_16bit_types;
} refract_hlsl_requirements;

typedef struct refract_glsl_uniform {
  const char* name;
  const refract_slot* slot;
  const uint32_t* texture;
  const uint32_t* sampler;
} refract_glsl_uniform;

typedef struct refract_glsl_requirements {
  uint32_t version;
  const char* const* extensions;
  size_t extension_count;
  const refract_glsl_uniform* const* uniforms;
  size_t uniform_count;
  uint32_t clip_distances;
} refract_glsl_requirements;

typedef struct refract_reflection {
  const refract_entry_point* const* entry_points;
  size_t entry_point_count;
  const refract_resource* const* unused_resources;
  size_t unused_resource_count;
  const refract_data_type* const* types;
  size_t type_count;
  const char* const* features; /* By name, such as "fp16". */
  size_t feature_count;
  const refract_override* const* overrides;
  size_t override_count;
  const char* const* strings;
  size_t string_count;
  const uint8_t* constant_data;
  size_t constant_data_size;
  const uint8_t* program_data;
  size_t program_data_size;
  const refract_msl_requirements* msl;
  const refract_vulkan_requirements* vulkan;
  const refract_hlsl_requirements* hlsl;
  const refract_glsl_requirements* glsl;
  const refract_named_constant* const* constants;
  size_t constant_count;
} refract_reflection;

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
