// The C interface's options.
#include "api/c_options.h"

#include <array>
#include <atomic>
#include <new>

struct refract_cancel_flag {  // NOLINT(readability-identifier-naming): C names it.
  std::atomic<bool> is_cancelled = false;
};

namespace {

using refract::Options;

static_assert(static_cast<int>(refract::Target::kGlsl) == REFRACT_TARGET_GLSL);
static_assert(static_cast<int>(refract::VulkanVersion::k1_3) == REFRACT_VULKAN_1_3);
static_assert(static_cast<int>(refract::PointerMode::kAuto) == REFRACT_POINTERS_AUTO);
static_assert(static_cast<int>(refract::Warnings::kAsErrors) == REFRACT_WARNINGS_AS_ERRORS);
static_assert(static_cast<int>(refract::TargetDriver::Kind::kWgpu) == REFRACT_DRIVER_WGPU);
static_assert(static_cast<int>(refract::GlslVersion::kAuto) == REFRACT_GLSL_AUTO);

// Applies the change if it is valid. Otherwise stores the complaint, for the call that later uses
// the options to report.
template <typename Change>
void SetIf(bool is_valid, const char* complaint, refract_options* handle, Change change) {
  if (handle == nullptr) return;
  try {
    if (is_valid) return change(handle->options);
    handle->complaint = complaint;
  } catch (const std::bad_alloc&) {
    handle->complaint = "out of memory";
  }
}

template <typename Change>
void Set(refract_options* handle, Change change) {
  SetIf(true, nullptr, handle, change);
}

refract::Binding Convert(refract_binding binding) { return {binding.group, binding.binding}; }

}  // namespace

refract_options* refract_options_create() { return new (std::nothrow) refract_options; }

void refract_options_destroy(refract_options* options) { delete options; }

void refract_options_set_target(refract_options* options, uint32_t target) {
  SetIf(target <= REFRACT_TARGET_GLSL, "unknown target", options,
        [&](Options& out) { out.target = static_cast<refract::Target>(target); });
}

void refract_options_set_entry_point(refract_options* options, const char* name) {
  Set(options, [&](Options& out) { out.entry_point = name != nullptr ? name : ""; });
}

void refract_options_set_override(refract_options* options, const char* name, double value) {
  SetIf(name != nullptr, "an override's name is NULL", options, [&](Options& out) {
    std::erase_if(out.overrides, [&](const auto& earlier) { return earlier.name == name; });
    out.overrides.push_back({name, value});
  });
}

void refract_options_set_feature(refract_options* options, const char* name, bool present) {
  const auto feature = refract::FindFeature(name != nullptr ? name : "");
  SetIf(feature.has_value(), "unknown feature", options, [&](Options& out) {
    present ? out.features.Add(*feature) : out.features.Remove(*feature);
  });
}

void refract_options_set_flag(refract_options* options, uint32_t flag, bool value) {
  SetIf(flag <= REFRACT_FLAG_SANITIZE, "unknown flag", options, [&](Options& out) {
    const std::array in_order = {&out.safety.check_bounds,
                                 &out.safety.zero_workgroup_memory,
                                 &out.safety.bound_loops,
                                 &out.safety.guard_arithmetic,
                                 &out.source_lines,
                                 &out.validate,
                                 &out.split_launches,
                                 &out.msl_argument_buffers,
                                 &out.write_point_size,
                                 &out.msl_demote_doubles,
                                 &out.msl_precise_functions,
                                 &out.msl_zero_global_offset,
                                 &out.wesl.require_conditions,
                                 &out.keep_overrides,
                                 &out.strip,
                                 &out.sanitize};
    *in_order[flag] = value;
  });
}

void refract_options_set_print_at(refract_options* options, uint32_t x, uint32_t y, uint32_t z) {
  Set(options, [&](Options& out) { out.print_at = {x, y, z}; });
}

void refract_options_set_warnings(refract_options* options, uint32_t warnings) {
  SetIf(warnings <= REFRACT_WARNINGS_AS_ERRORS, "unknown choice of warnings", options,
        [&](Options& out) { out.warnings = static_cast<refract::Warnings>(warnings); });
}

void refract_options_set_vulkan_version(refract_options* options, uint32_t version) {
  SetIf(version <= REFRACT_VULKAN_1_3, "unknown version of Vulkan", options,
        [&](Options& out) { out.vulkan = static_cast<refract::VulkanVersion>(version); });
}

void refract_options_set_pointers(refract_options* options, uint32_t mode) {
  SetIf(mode <= REFRACT_POINTERS_AUTO, "unknown pointer mode", options,
        [&](Options& out) { out.pointers = static_cast<refract::PointerMode>(mode); });
}

void refract_options_set_optimization(refract_options* options, uint32_t level) {
  SetIf(level <= REFRACT_OPTIMIZATION_FULL, "unknown level of optimization", options,
        [&](Options& out) { out.optimization = static_cast<refract::Optimization>(level); });
}

void refract_options_set_glsl_version(refract_options* options, uint32_t version) {
  SetIf(version <= REFRACT_GLSL_AUTO, "unknown version of GLSL", options,
        [&](Options& out) { out.glsl_version = static_cast<refract::GlslVersion>(version); });
}

void refract_options_set_shader_model(refract_options* options, uint32_t model) {
  Set(options, [&](Options& out) { out.shader_model = model; });
}

void refract_options_add_hlsl_fragment_input(refract_options* options, uint32_t location) {
  Set(options, [&](Options& out) { out.hlsl_fragment_inputs.push_back(location); });
}

void refract_options_set_msl_version(refract_options* options, uint32_t version) {
  Set(options, [&](Options& out) { out.msl_version = version; });
}

void refract_options_set_metal_platform(refract_options* options, uint32_t platform) {
  SetIf(platform <= REFRACT_METAL_IOS, "unknown Metal platform", options,
        [&](Options& out) { out.metal_platform = static_cast<refract::MetalPlatform>(platform); });
}

void refract_options_set_msl_arguments_slot(refract_options* options, uint32_t index) {
  Set(options, [&](Options& out) { out.msl_arguments_slot = index; });
}

void refract_options_set_msl_immediate_slot(refract_options* options, uint32_t index) {
  Set(options, [&](Options& out) { out.msl_immediate_slot = index; });
}

void refract_options_add_opencl_option(refract_options* options, const char* word) {
  SetIf(word != nullptr, "an OpenCL option is NULL", options,
        [&](Options& out) { out.opencl_options.emplace_back(word); });
}

void refract_options_add_wesl_definition(refract_options* options, const char* name,
                                         const char* value) {
  SetIf(name != nullptr, "a definition's name is NULL", options, [&](Options& out) {
    out.wesl.definitions.push_back({name, value != nullptr ? value : "true"});
  });
}

void refract_options_add_wesl_package(refract_options* options, const char* name,
                                      const char* folder) {
  SetIf(name != nullptr && folder != nullptr, "a package's name or folder is NULL", options,
        [&](Options& out) { out.wesl.packages.push_back({name, folder}); });
}

void refract_options_set_file_reader(refract_options* options, refract_file_reader reader,
                                     void* user_data) {
  const auto read = [=](const std::string& path) -> std::optional<std::string> {
    size_t size = 0;
    const char* text = reader(user_data, path.c_str(), &size);
    if (text == nullptr) return std::nullopt;
    return std::string(text, size);
  };
  Set(options,
      [&](Options& out) { out.read_file = reader != nullptr ? read : refract::FileReader(); });
}

void refract_options_remap_binding(refract_options* options, refract_binding from,
                                   refract_binding to) {
  Set(options, [&](Options& out) { out.bindings.push_back({Convert(from), Convert(to)}); });
}

void refract_options_add_external_texture(refract_options* options, refract_binding texture,
                                          refract_binding second_plane,
                                          refract_binding parameters) {
  Set(options, [&](Options& out) {
    out.external_textures.push_back({Convert(texture), Convert(second_plane), Convert(parameters)});
  });
}

void refract_options_set_depth_range(refract_options* options, refract_binding buffer) {
  Set(options, [&](Options& out) { out.depth_range = Convert(buffer); });
}

void refract_options_set_sample_mask(refract_options* options, uint32_t mask) {
  Set(options, [&](Options& out) { out.sample_mask = mask; });
}

void refract_options_add_vertex_buffer(refract_options* options, refract_binding binding,
                                       uint32_t stride, bool per_instance) {
  Set(options, [&](Options& out) {
    out.vertex_buffers.push_back({Convert(binding), stride, per_instance});
  });
}

void refract_options_add_vertex_attribute(refract_options* options, uint32_t location,
                                          const char* format, uint32_t offset) {
  const bool has_buffer = options != nullptr && !options->options.vertex_buffers.empty();
  SetIf(has_buffer && format != nullptr,
        has_buffer ? "a vertex format is NULL" : "a vertex attribute was added before any buffer",
        options, [&](Options& out) {
          out.vertex_buffers.back().attributes.push_back({location, format, offset});
        });
}

void refract_options_set_driver(refract_options* options, uint32_t driver, uint32_t major_version,
                                uint32_t minor_version) {
  SetIf(driver <= REFRACT_DRIVER_WGPU, "unknown driver", options, [&](Options& out) {
    out.driver = {static_cast<refract::TargetDriver::Kind>(driver), major_version, minor_version};
  });
}

void refract_options_set_workaround(refract_options* options, const char* name, bool is_on) {
  SetIf(name != nullptr, "a workaround's name is NULL", options,
        [&](Options& out) { out.workarounds.push_back({name, is_on}); });
}

void refract_options_set_extension(refract_options* options, const char* name, bool is_on) {
  SetIf(name != nullptr, "an extension's name is NULL", options,
        [&](Options& out) { out.extensions.push_back({name, is_on}); });
}

void refract_options_set_binding_array_size(refract_options* options, refract_binding binding,
                                            uint32_t count) {
  Set(options, [&](Options& out) { out.binding_array_sizes.push_back({Convert(binding), count}); });
}

void refract_options_set_work_budget(refract_options* options, uint64_t units) {
  Set(options, [&](Options& out) { out.work_budget = units; });
}

void refract_options_set_cancel_flag(refract_options* options, const refract_cancel_flag* flag) {
  Set(options, [&](Options& out) { out.cancel = flag != nullptr ? &flag->is_cancelled : nullptr; });
}

refract_cancel_flag* refract_cancel_flag_create() { return new (std::nothrow) refract_cancel_flag; }

void refract_cancel_flag_set(refract_cancel_flag* flag, bool is_cancelled) {
  if (flag != nullptr) flag->is_cancelled = is_cancelled;
}

void refract_cancel_flag_destroy(refract_cancel_flag* flag) { delete flag; }
