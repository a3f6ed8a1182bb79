#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "refract/export.h"

namespace refract {

enum class Target : uint8_t {
  kSpirv,          // Vulkan SPIR-V, binary.
  kSpirvAssembly,  // The same, disassembled.
  kMsl,
  kOpenCl,
  kIr,      // A debugging aid, not a stable format.
  kObject,  // OpenCL C that is checked and stored for linking later. It contains the source.
  kWgsl [[maybe_unused]],
  kHlsl [[maybe_unused]],
  kGlsl [[maybe_unused]],
};

enum class VulkanVersion : uint8_t { k1_1, k1_2, k1_3 };

enum class GlslVersion : uint8_t {
  k300Es,  // OpenGL ES 3.0 and WebGL 2.
  k310Es,
  k450,   // Desktop OpenGL 4.5.
  kAuto,  // ES 3.10, or 4.50 with a warning if the shader needs that.
};

// How hard the compiler works to make the output fast. Every level gives the same results.
enum class Optimization : uint8_t { kNone, kDefault, kFull };

// Where MSL output will run. With a system named, the output keeps to the limits of that system's
// GPUs. With none, it keeps only to those of the language.
enum class MetalPlatform : uint8_t { kUnnamed, kMacOs, kIos };

// How SPIR-V and MSL reach the buffers that an OpenCL C kernel takes as pointers. In MSL, a
// descriptor is one of the 31 [[buffer]] slots. kAddresses also lets a SPIR-V source follow buffer
// addresses, which no guard can check.
enum class PointerMode : uint8_t {
  kDescriptors,  // Refuses a program that needs real addresses to behave correctly.
  kAddresses,
  kAuto [[maybe_unused]],  // Descriptors where they are proved correct, and otherwise addresses.
};

// The driver that will run the output. It decides which workarounds the output gets.
struct TargetDriver {
  enum class Kind : uint8_t {
    kAny,    // The output may run anywhere, so it gets every workaround that is nearly free.
    kOther,  // A driver that is not listed here.
    kAmd,
    kAmdMesa,
    kApple,
    kArm,
    kImagination,
    kIntel,
    kIntelMesa,
    kLavapipe,
    kMoltenVk,
    kNvidia,
    kPocl,
    kQualcomm,
    kSamsung,
    kSwiftShader,
    kWgpu,
  };

  Kind kind = Kind::kAny;
  uint32_t major_version = 0;  // 0 if the version is not known.
  uint32_t minor_version = 0;
  friend bool operator==(TargetDriver, TargetDriver) = default;
};

// Turns one workaround on or off, whatever the driver. docs/workarounds.md has the names.
struct WorkaroundChoice {
  std::string name;
  bool is_on = true;
};

// An optional capability of a device.
enum class Feature : uint8_t {
  kFp16,
  kFp64,
  kInt8,
  kInt16,
  kInt64,
  kInt64Atomics,
  kStorage8,   // 8-bit values in buffers.
  kStorage16,  // 16-bit values in buffers.
  kSubgroups,
  kDemote,  // A discarded fragment can go on as a helper invocation.
  kImages,
  kFloatControls,  // The device can be told to keep infinities, NaNs and signed zeros.
  kSubnormals,     // The device can be told to keep subnormal doubles.
  kFusedFma,       // The device's fma rounds only once.
  // Buffers can have device addresses.
  kAddresses [[maybe_unused]],
  // The device can be told to round to nearest, with ties to even.
  kRoundToNearest [[maybe_unused]],
  // Ballots, shuffles, and votes and sums that only part of a subgroup reaches: what OpenCL's
  // extensions add to cl_khr_subgroups.
  kSubgroupExtensions [[maybe_unused]],
  // The device can be told to bring a subgroup together again after a branch.
  kReconvergence [[maybe_unused]],
  // Metal's only 64-bit atomics: an unsigned minimum and maximum in a buffer, with no result.
  kInt64MinMax [[maybe_unused]],
  // WGSL's subgroup matrices, in at least one configuration.
  kSubgroupMatrix [[maybe_unused]],
  // Each invocation can choose its own element of an array of textures or samplers.
  kDescriptorIndexing [[maybe_unused]],
  // The device has instructions for the dot product of four bytes.
  kIntegerDot [[maybe_unused]],
};

class REFRACT_API FeatureSet {
 public:
  constexpr FeatureSet() = default;
  constexpr FeatureSet(std::initializer_list<Feature> features) {
    for (const Feature feature : features) Add(feature);
  }
  static FeatureSet All();
  // Every feature except kSubnormals, kFusedFma, kReconvergence and kIntegerDot, which many devices
  // lack and no source requires.
  static FeatureSet Default();

  constexpr bool Has(Feature feature) const { return (bits_ & Bit(feature)) != 0; }
  constexpr void Add(Feature feature) { bits_ |= Bit(feature); }
  constexpr void Remove(Feature feature) { bits_ &= ~Bit(feature); }
  std::vector<Feature> List() const;

  friend constexpr bool operator==(FeatureSet, FeatureSet) = default;

 private:
  static constexpr uint64_t Bit(Feature feature) {
    return uint64_t{1} << static_cast<unsigned>(feature);
  }

  uint64_t bits_ = 0;
};

// The names that `--features` takes, such as "fp16".
REFRACT_API std::string_view FeatureName(Feature feature);
REFRACT_API std::optional<Feature> FindFeature(std::string_view name);

struct OverrideValue {
  std::string name;  // An override's name, or its @id or SpecId in decimal.
  double value = 0;
};

// The guards that the output of WGSL and SPIR-V gets. Turn one off only for shaders that you trust.
struct Safety {
  bool check_bounds = true;
  bool zero_workgroup_memory = true;
  bool bound_loops = true;
  bool guard_arithmetic = true;  // Division, shifts and float-to-integer conversion.
  friend bool operator==(Safety, Safety) = default;
};

struct Binding {
  uint32_t group = 0;
  uint32_t binding = 0;
  friend bool operator==(Binding, Binding) = default;
};

// Gives a WGSL resource another binding. In MSL without argument buffers, which has no sets,
// `to.binding` is the index and `to.group` is 0. In HLSL they are the register and its space.
// In GLSL, `to.binding` is the binding point or the unit, and `to.group` is 0.
struct BindingRemap {
  Binding from;  // The @group and @binding in the source.
  Binding to;
};

// Lets a texture_external take video in the form that a decoder produces: two planes, with a block
// of parameters. All three are source-level bindings, so Options::bindings can remap each of them.
struct ExternalTexture {
  Binding texture;
  Binding second_plane;
  Binding parameters;
};

// Where a vertex input is in its buffer, as WebGPU's GPUVertexAttribute says it.
struct VertexAttribute {
  uint32_t location = 0;
  std::string format;   // WebGPU's name, such as "unorm8x4".
  uint32_t offset = 0;  // In bytes, from the start of a vertex or an instance.
};

// A vertex buffer that the shader reads by itself, as a read-only storage buffer.
struct VertexBuffer {
  Binding binding;      // A source-level binding, so Options::bindings can remap it.
  uint32_t stride = 0;  // In bytes. With 0, every vertex reads the same values.
  bool per_instance = false;
  std::vector<VertexAttribute> attributes;
};

// Overrules what a WGSL source asks for. If an extension is on, the source has it without asking.
// If it is off, asking for it is an error. docs/wgsl-extensions.md has the names.
struct ExtensionChoice {
  std::string name;
  bool is_on = true;
  friend bool operator==(const ExtensionChoice&, const ExtensionChoice&) = default;
};

// The number of elements of a WGSL binding_array whose type gives none.
struct BindingArraySize {
  Binding binding;  // The @group and @binding in the source.
  uint32_t count = 0;
  friend bool operator==(BindingArraySize, BindingArraySize) = default;
};

// Sets a condition of WESL's @if, and declares `constants::NAME`.
struct WeslDefinition {
  std::string name;
  std::string value = "true";  // A WGSL expression. As a condition, `false` and zero are false.
};

// Says where the modules of a WESL package are. The name "package" means the source's own.
struct WeslPackage {
  std::string name;
  std::string folder;  // It holds either the modules or a wesl.toml.
};

struct WeslOptions {
  std::vector<WeslDefinition> definitions;  // A later one overrules an earlier one.
  std::vector<WeslPackage> packages;        // These overrule the dependencies in wesl.toml.
  bool require_conditions = false;  // A condition with no definition is an error, not false.
};

enum class Warnings : uint8_t { kOn, kOff, kAsErrors };

// Returns the contents of the file at `path`, or nothing if there is no such file.
using FileReader = std::function<std::optional<std::string>(const std::string& path)>;

struct Options {
  Target target = Target::kSpirv;
  std::string entry_point;  // Empty means all entry points.
  std::vector<OverrideValue> overrides;
  FeatureSet features = FeatureSet::Default();  // What the device has.
  Safety safety;
  bool source_lines = false;  // Emits #line, or OpLine and the source's text.
  bool validate = false;      // Checks the output with the target's own tools.

  // The options of clBuildProgram, one word per element: -D, -U, -I, -w, -Werror, -cl-*.
  std::vector<std::string> opencl_options;

  std::optional<VulkanVersion> vulkan;  // By default 1.1 for shaders and 1.2 for OpenCL C.
  PointerMode pointers = PointerMode::kAuto;
  uint32_t msl_version = 230;  // In the form of __METAL_VERSION__: 230 is 2.3.

  std::vector<BindingRemap> bindings;
  std::vector<ExternalTexture> external_textures;
  // The binding of a uniform buffer with the viewport's minimum and maximum depth, to which
  // frag_depth is clamped. Without one, frag_depth is clamped to the range 0 to 1.
  std::optional<Binding> depth_range;

  // If set, #include reads headers through this function and never from disk. It is called for each
  // place where a header might be: beside the file that includes it, then under each -I folder.
  // WESL reads its modules and wesl.toml files in the same way.
  FileReader read_file;

  // Lets a Vulkan host run one launch of an OpenCL C kernel as several dispatches.
  bool split_launches = false;

  TargetDriver driver;
  std::vector<WorkaroundChoice> workarounds;  // A later choice overrules an earlier one.

  // The [[buffer]] indices of MSL output's block of arguments and block of immediate data, in every
  // entry point.
  std::optional<uint32_t> msl_arguments_slot;
  std::optional<uint32_t> msl_immediate_slot;

  // For every language. In `opencl_options`, -w means kOff and -Werror means kAsErrors. If both are
  // asked for, in either place, warnings are off.
  Warnings warnings = Warnings::kOn;

  // How much work a call may do before it fails with DiagnosticCode::kWorkBudget. 0 is no budget.
  uint64_t work_budget = 0;
  // If another thread sets this flag during a call, the call ends early with Status::kCancelled.
  const std::atomic<bool>* cancel = nullptr;

  // MSL output takes each of WGSL's bind groups as one argument buffer.
  bool msl_argument_buffers = false;
  MetalPlatform metal_platform = MetalPlatform::kUnnamed;

  // Vertex stages write a point size of 1, which Metal needs for points and refuses in a pipeline
  // whose topology class is lines or triangles. SPIR-V output always writes it.
  bool write_point_size = false;
  // Fragment stages cover only the samples whose bits are set here. It stands in for WebGPU's
  // multisample mask, which Metal's pipelines lack.
  uint32_t sample_mask = UINT32_MAX;
  // If there are any, vertex stages read all their inputs from these buffers, and check the bounds.
  std::vector<VertexBuffer> vertex_buffers;

  // Metal has no double. With this, OpenCL C's double is accepted and computed as a float. In
  // memory it is still an IEEE 754 double of 8 bytes, so the host's data does not change.
  bool msl_demote_doubles = false;
  // OpenCL C's float math builtins call Metal's precise:: functions where Metal has them, in place
  // of Refract's library. The output is much shorter, and as accurate as the device makes it.
  bool msl_precise_functions = false;
  // Promises that every launch has a global offset of zero, so kernels take no argument for it.
  bool msl_zero_global_offset = false;

  WeslOptions wesl;

  GlslVersion glsl_version = GlslVersion::kAuto;
  // The latest shader model that HLSL output may need: 60 is 6.0, and 0 allows any. Reflection
  // gives the model that the output does need.
  uint32_t shader_model = 0;
  // The locations that the fragment stage takes. Direct3D links stages by the order of their
  // values, so in HLSL a vertex stage lists these outputs before its others.
  std::vector<uint32_t> hlsl_fragment_inputs;

  // Overrides that `overrides` does not set are left for the host to set, as specialization
  // constants or their equivalent in the target. See Program::CheckOverrides.
  bool keep_overrides = false;
  // The output has none of the source's names, except those that a host needs.
  bool strip = false;
  Optimization optimization = Optimization::kDefault;

  // The code checks itself as it runs, and reports its first fault. See docs/debugging.md.
  bool sanitize = false;
  // Only this invocation carries out WGSL's `print`. It is a global invocation id, a pixel's x and
  // y, or a vertex's index and instance. The numbers that a stage lacks are 0.
  std::optional<std::array<uint32_t, 3>> print_at;

  // For WGSL and WESL. In both lists, a later entry overrules an earlier one.
  std::vector<ExtensionChoice> extensions;
  std::vector<BindingArraySize> binding_array_sizes;
};

}  // namespace refract
