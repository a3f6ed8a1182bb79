// What a host must know to run compiled code. docs/reflection.md shows how each target uses it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "refract/options.h"

namespace refract {

enum class ScalarType : uint8_t {
  kBool,
  kI8,
  kU8,
  kI16,
  kU16,
  kI32,
  kU32,
  kI64,
  kU64,
  kF16,
  kF32,
  kF64
};

// The layout of data in memory. Types refer to each other by their index in Reflection::types.
struct DataType {
  enum class Kind : uint8_t { kScalar, kVector, kMatrix, kArray, kStruct, kOpaque };
  struct Member {
    std::string name;
    uint32_t type = 0;
    uint32_t offset = 0;
  };

  Kind kind = Kind::kOpaque;
  ScalarType scalar = ScalarType::kU8;  // For a scalar, vector or matrix.
  uint32_t size = 0;                    // A runtime-sized array counts as one element.
  uint32_t alignment = 1;
  uint32_t element = 0;  // The type of a lane, a column or an array element.
  uint32_t count = 0;    // The number of elements; 0 for a runtime-sized array.
  uint32_t stride = 0;   // The distance between elements, in bytes.
  std::string name;      // For a struct.
  std::vector<Member> members;
};

// Where the host must bind a resource or a hidden argument.
struct Slot {
  enum class Kind : uint8_t {
    kNone,            // Nowhere: the code does not use it.
    kDescriptor,      // Vulkan: binding `index` of descriptor set `set`.
    kPushConstant,    // Vulkan: the push constants at `offset`.
    kSpecialization,  // Vulkan: constant `index`; a vector takes consecutive ids.
                      // Metal: [[function_constant(index)]].
    kBlock,           // At `offset` in a buffer that the host fills with such values. On Vulkan it
                      // is the storage buffer at `set` and `index`; on Metal, [[buffer(index)]].
                      // A buffer goes there as its address, a texture or a sampler as its ID.
                      // In HLSL it is the constant buffer at register b`index` of space `set`.
                      // In GLSL it is the uniform block at binding point `index`.
    kBuffer,          // Metal: [[buffer(index)]].
    kTexture,         // Metal: [[texture(index)]].
    kSampler,         // Metal: [[sampler(index)]].
    kThreadgroup,     // Metal: [[threadgroup(index)]].
    kKernelArgument,  // OpenCL: argument `index`.

    // Direct3D: register `index` of space `set`.
    kConstantBuffer [[maybe_unused]],   // A b register.
    kShaderResource [[maybe_unused]],   // A t register.
    kUnorderedAccess [[maybe_unused]],  // A u register.
    kSamplerState [[maybe_unused]],     // An s register.

    // OpenGL: binding point or unit `index`.
    kUniformBlock [[maybe_unused]],
    kStorageBlock [[maybe_unused]],
    kTextureUnit
    [[maybe_unused]],  // The first unit that takes this texture or sampler. See GlslUniform.
    kImageUnit [[maybe_unused]],
  };

  Kind kind = Kind::kNone;
  uint32_t set = 0;
  uint32_t index = 0;
  uint32_t offset = 0;
};

struct TextureShape {
  enum class Dimension : uint8_t { k1D, k2D, k3D, kCube, kBuffer };

  Dimension dimension = Dimension::k2D;
  bool arrayed = false;
  bool multisampled = false;
  bool depth = false;
  ScalarType component = ScalarType::kF32;
  std::string format;     // WGSL's name for a storage texture's format; else empty.
  bool external = false;  // WGSL's texture_external.
};

// How OpenCL C declares a kernel's parameter, as clGetKernelArgInfo reports it.
struct ParameterDeclaration {
  enum class Space : uint8_t { kPrivate, kGlobal, kConstant, kLocal };
  enum class Access : uint8_t { kNone, kReadOnly, kWriteOnly, kReadWrite };

  std::string type_name;  // Without qualifiers, such as "uint*".
  Space space = Space::kPrivate;
  Access access = Access::kNone;  // For an image.
  bool is_const = false;          // Describes the pointee of a pointer.
  bool is_volatile = false;
  bool is_restrict = false;
};

// For SPIR-V sources and binding arrays: how a resource relates to the descriptor at its binding.
struct DescriptorPart {
  // A combined image sampler becomes two resources with one binding: a texture and a sampler.
  bool combined = false;
  // An array of descriptors becomes one resource for each element.
  uint32_t element = 0;
  uint32_t array_size = 0;                   // 0 if the descriptor is no array.
  std::optional<uint32_t> input_attachment;  // The index of an input attachment.
};

// An input that the source declares: a shader's resource variable or a kernel parameter.
struct Resource {
  enum class Kind : uint8_t {
    kStorageBuffer,    // WGSL's storage; OpenCL's global and constant pointers.
    kUniformBuffer,    // WGSL's uniform.
    kValue,            // WGSL's immediate; a kernel parameter passed by value.
    kWorkgroupMemory,  // OpenCL's local pointers. A kSpecialization slot takes the size in bytes,
                       // rounded up to 128.
    kTexture,
    kStorageTexture,
    kSampler,
  };
  // These two have the meanings of WebGPU's GPUTextureSampleType and GPUSamplerBindingType.
  enum class SampleType : uint8_t { kNone, kFloat, kUnfilterableFloat, kDepth, kSint, kUint };
  enum class SamplerType : uint8_t { kNone, kFiltering, kNonFiltering, kComparison };

  std::string name;
  Kind kind = Kind::kStorageBuffer;
  bool writable = false;
  uint32_t type = 0;               // A pointer parameter is a runtime-sized array of its pointee.
  std::optional<Binding> binding;  // From WGSL's @group and @binding.
  TextureShape texture;
  bool comparison = false;  // For a sampler.
  Slot slot;
  std::optional<ParameterDeclaration> declaration;  // For OpenCL C only.
  std::optional<DescriptorPart> part;               // Absent for one plain descriptor.

  // What a shader's pipeline layout says of it. `access` is for storage buffers and textures.
  ParameterDeclaration::Access access = ParameterDeclaration::Access::kNone;
  uint32_t min_binding_size = 0;  // For a buffer or an immediate, in bytes.
  SampleType sample_type = SampleType::kNone;
  SamplerType sampler_type = SamplerType::kNone;
  // Only branches that the overrides rule out use it. It keeps its place in the layout.
  bool is_dead = false;
  // If this is not 0, the resource is a whole binding array with this many elements.
  uint32_t array_size = 0;
};

// A texture and a sampler that are used together, as indices into EntryPoint::resources.
struct SampledPair {
  uint32_t texture = 0;
  uint32_t sampler = 0;
  Resource::SamplerType sampler_type = Resource::SamplerType::kNone;  // What this use allows.
};

// A size in code that was compiled with Options::keep_overrides. If it is neither a number nor one
// override, both members are empty, and Program::CheckOverrides works it out.
struct KeptSize {
  uint32_t value = 0;
  std::string override_name;
};

// An array in workgroup memory whose count depends on overrides that were kept.
struct KeptArray {
  std::string name;
  KeptSize count;
  uint32_t stride = 0;
};

// An input that the compiled code needs but the source does not declare. See
// docs/hidden-arguments.md.
struct HiddenArgument {
  enum class Kind : uint8_t {
    kBufferSize,       // u32: the bytes bound to `resource`.
    kBufferIdentity,   // u32: 0 if `resource` is null, else a number that only its aliases share.
    kGlobalOffset,     // 3 x u32.
    kWorkDimensions,   // u32.
    kWorkgroupSize,    // 3 x u32.
    kWorkgroupMemory,  // `size` bytes of workgroup memory.
    kPrintfBuffer,     // A buffer that printf appends to.
    kProgramData,     // A buffer of `size` bytes that all launches share: Reflection::program_data.
    kConstantData,    // A buffer that holds Reflection::constant_data.
    kImageFormat,     // 2 x u32: OpenCL's channel order and data type of `resource`.
    kFirstWorkgroup,  // 3 x u32: this dispatch's first workgroup in a split launch.
    kWorkgroupCount,  // 3 x u32: the workgroups in the whole launch, even if it is split.
    kImageAlias,      // The texture of `resource` again, to be read as another type.
    kProgramSetup,    // u32: 1 in an extra launch that only completes the program data, else 0.
    // A buffer of one u32 that starts as 0. The code sets it if the driver ended a loop early.
    kLoopReport [[maybe_unused]],
    kFirstVertex
    [[maybe_unused]],  // u32: the draw's first vertex or, if it has indices, its base vertex.
    kFirstInstance [[maybe_unused]],   // u32: the draw's first instance.
    kTextureLevels [[maybe_unused]],   // u32: the mip levels of `resource`.
    kTextureSamples [[maybe_unused]],  // u32: the samples in each texel of `resource`.
    // 12 x u32: where this dispatch lies in a launch whose work-groups are not uniform.
    kLaunchPart [[maybe_unused]],
  };

  Kind kind = Kind::kBufferSize;
  uint32_t resource = 0;  // An index into EntryPoint::resources.
  uint32_t size = 0;
  Slot slot;
  // For kWorkgroupMemory. With this, `size` is 0 until Program::CheckOverrides sets it.
  std::optional<KeptArray> array;
};

// The push constants, or a buffer that the host fills with values. Each argument that goes there
// has a slot with the same kind, set and index.
struct ArgumentBlock {
  Slot slot;
  uint32_t size = 0;  // The bytes that the host must give, including any padding at the end.
};

enum class Stage : uint8_t { kCompute, kVertex, kFragment };

// An input or output that has a @location.
struct StageVariable {
  enum class Interpolation : uint8_t { kNone, kPerspective, kLinear, kFlat };
  enum class Sampling : uint8_t { kNone, kCenter, kCentroid, kSample };

  std::string name;
  uint32_t location = 0;
  uint32_t type = 0;
  std::optional<uint32_t> blend_source;  // From @blend_src.
  // For a vertex output or a fragment input. A flat one has no sampling.
  Interpolation interpolation = Interpolation::kNone;
  Sampling sampling = Sampling::kNone;
};

// A built-in value that a shader reads or writes.
struct BuiltInValue {
  std::string name;  // As in WGSL's @builtin.
  bool invariant = false;
  uint32_t count = 0;  // The number of clip distances.
};

// What a fragment shader's frag_depth is clamped to. WebGPU asks for the viewport's depth range.
enum class DepthClamp : uint8_t {
  kNone,        // The entry point writes no depth.
  kZeroToOne,   // The viewport's range must be 0 to 1.
  kDepthRange,  // The host puts the viewport's range in the resource "viewport.depth_range".
};

// What a device must support for a product of subgroup matrices: an m by k matrix times a k by n
// one. A matrix that is in no product has 0 for the size that it lacks, and its own type twice.
struct SubgroupMatrixConfig {
  ScalarType component_type = ScalarType::kF32;
  ScalarType result_type = ScalarType::kF32;
  uint32_t m = 0;
  uint32_t n = 0;
  uint32_t k = 0;
  friend bool operator==(SubgroupMatrixConfig, SubgroupMatrixConfig) = default;
};

struct EntryPoint {
  std::string name;
  std::string target_name;  // The entry point's name in the compiled code.
  Stage stage = Stage::kCompute;
  std::optional<std::array<uint32_t, 3>> workgroup_size;  // Absent if chosen at launch.
  uint32_t subgroup_size = 0;       // The size that the device must use, or 0 for any.
  bool needs_safe_math = false;     // Infinities, NaNs and signed zeros matter: no fast maths.
  std::vector<Resource> resources;  // Every kernel parameter, or the WGSL variables that it uses.
  std::vector<HiddenArgument> hidden_arguments;
  std::vector<StageVariable> inputs;
  std::vector<StageVariable> outputs;
  std::string attributes;  // An OpenCL C kernel's attributes, as CL_KERNEL_ATTRIBUTES reports them.
  DepthClamp depth_clamp = DepthClamp::kNone;
  std::vector<ArgumentBlock> blocks;
  bool writes_point_size = false;     // A vertex stage can draw points only if it does.
  uint32_t sample_mask = UINT32_MAX;  // The Options::sample_mask that a fragment stage applies.

  std::vector<BuiltInValue> built_in_inputs;
  std::vector<BuiltInValue> built_in_outputs;
  std::vector<SampledPair> sampled_pairs;
  std::vector<uint32_t> overrides;  // Those that it depends on, as indices into Reflection's.
  // The three sides, if kept overrides decide any. `workgroup_size` is then absent until
  // Program::CheckOverrides sets it.
  std::vector<KeptSize> kept_workgroup_size;
  bool early_depth_test = false;  // Depth and stencil are tested before the fragment stage runs.
  std::vector<SubgroupMatrixConfig> subgroup_matrices;
};

// A WGSL override, which Options::overrides can set.
struct Override {
  std::string name;
  std::optional<uint32_t> id;
  ScalarType type = ScalarType::kF32;
  bool has_default = false;
  std::optional<double> default_value;  // Absent too if the default depends on other overrides.
  std::optional<double> value;          // The value that the options give it, as its type holds it.
  uint32_t bits = 0;                    // The low bits of that value's encoding. True is 1.
  bool is_kept = false;                 // The host sets it, when it creates a pipeline.
  Slot slot;                            // Where SPIR-V or MSL takes it, if it is kept.
};

// A WGSL `const` at module scope that is a scalar or a vector.
struct NamedConstant {
  std::string name;
  ScalarType type = ScalarType::kF32;  // An abstract number is an i64 or an f64.
  std::vector<double> values;          // One for each lane.
};

// How a host must compile MSL output.
struct MslRequirements {
  // The lowest version that will do, in the form of __METAL_VERSION__; 0 for other targets.
  uint32_t version = 0;
  bool safe_math = false;  // Turn fast maths off, in case the compiler ignores the output's pragma.
  bool preserve_invariance = false;  // The compile option of that name, for @invariant.
  MetalPlatform platform = MetalPlatform::kUnnamed;  // The system whose limits the code keeps to.
  // Blocks hold buffers, textures or samplers, so the device needs argument buffers of tier 2.
  bool argument_buffers = false;
  bool zero_global_offset = false;  // The kernels must not be launched with a global offset.
  // These two record the options that the code was compiled with, which affect its accuracy.
  bool demote_doubles = false;
  bool precise_functions = false;
};

// What SPIR-V output needs of a Vulkan device besides Reflection::features. These depend only on
// the source, and Options::features cannot turn them off.
struct VulkanRequirements {
  // The device features to enable, by Vulkan's names, such as "shaderClipDistance".
  std::vector<std::string> features;
  uint32_t subgroup_operations = 0;  // The VkSubgroupFeatureFlags that the device must support.
  uint32_t subgroup_stages = 0;      // The VkShaderStageFlags in which it must support them.
};

// How a host must compile HLSL output.
struct HlslRequirements {
  // The lowest model that will do, in the form of Options::shader_model; 0 for other targets.
  uint32_t shader_model = 0;
  bool has_16bit_types = false;  // DXC needs its option -enable-16bit-types.
};

// A block, a sampler or an image that GLSL output declares.
struct GlslUniform {
  std::string name;  // As glGetUniformBlockIndex or glGetUniformLocation takes it.
  Slot slot;
  // What a texture unit takes, as indices into EntryPoint::resources. A texture has a unit for each
  // sampler that it is used with, and one with no sampler if its texels are loaded.
  std::optional<uint32_t> texture;
  std::optional<uint32_t> sampler;
};

// What a host must know to run GLSL output, which has one entry point.
struct GlslRequirements {
  uint32_t version = 0;  // The number in #version; 0 for other targets.
  std::vector<std::string> extensions;
  std::vector<GlslUniform> uniforms;
  uint32_t clip_distances = 0;  // The host must enable this many, from GL_CLIP_DISTANCE0.
};

struct Reflection {
  std::vector<EntryPoint> entry_points;
  std::vector<Resource> unused_resources;  // WGSL variables that none of those entry points uses.
  std::vector<DataType> types;
  FeatureSet features;  // What the compiled code needs of a device.
  std::vector<Override> overrides;
  std::vector<std::string> strings;    // A printf record refers to these by index.
  std::vector<uint8_t> constant_data;  // The contents of a kConstantData buffer.
  // The first bytes of a kProgramData buffer. The rest start as zeros.
  std::vector<uint8_t> program_data;
  MslRequirements msl;
  VulkanRequirements vulkan;
  HlslRequirements hlsl;
  GlslRequirements glsl;
  std::vector<NamedConstant> constants;
};

// Returns the reflection in the versioned JSON format of docs/reflection.md. `target` is what the
// code was compiled to.
REFRACT_API std::string ToJson(const Reflection& reflection, Target target);

}  // namespace refract
