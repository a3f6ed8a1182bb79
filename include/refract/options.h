#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace refract {

enum class Target : uint8_t {
  kSpirv,          // Vulkan SPIR-V, binary.
  kSpirvAssembly,  // The same, disassembled.
  kMsl,
  kOpenCl,
  kIr,  // A debugging aid, not a stable format.
};

enum class VulkanVersion : uint8_t { k1_1, k1_2, k1_3 };

// How SPIR-V reaches the buffers that an OpenCL C kernel takes as pointers.
enum class PointerMode : uint8_t { kDescriptors, kAddresses };

// Something that a device may lack.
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
  kFloatControls,  // Can be told to keep infinities, NaNs and signed zeros.
};

class FeatureSet {
 public:
  constexpr FeatureSet() = default;
  constexpr FeatureSet(std::initializer_list<Feature> features) {
    for (const Feature feature : features) Add(feature);
  }
  static FeatureSet All();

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
std::string_view FeatureName(Feature feature);
std::optional<Feature> FindFeature(std::string_view name);

struct OverrideValue {
  std::string name;  // A WGSL override's name, or its @id in decimal.
  double value = 0;
};

// What WGSL output guards against. Turn one off only for shaders that you trust.
struct Safety {
  bool check_bounds = true;
  bool zero_workgroup_memory = true;
  bool bound_loops = true;
  bool guard_arithmetic = true;  // Division, shifts and float-to-integer conversion.
};

struct Options {
  Target target = Target::kSpirv;
  std::string entry_point;  // Empty means every one.
  std::vector<OverrideValue> overrides;
  FeatureSet features = FeatureSet::All();  // What the device has.
  Safety safety;
  bool source_lines = false;  // Emits OpLine or #line.
  bool validate = false;      // Checks the output with the target's own tools.

  // As clBuildProgram takes them, a word an element: -D, -I, -w, -Werror, -cl-*.
  std::vector<std::string> opencl_options;

  std::optional<VulkanVersion> vulkan;  // By default 1.1 for WGSL and 1.2 for OpenCL C.
  PointerMode pointers = PointerMode::kDescriptors;
  uint32_t msl_version = 230;  // As __METAL_VERSION__ has it.
};

}  // namespace refract
