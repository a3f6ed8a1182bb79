#include "api/pipeline.h"

#include <string>

#include "backend/common/describe_interface.h"
#include "base/concat.h"
#include "base/kernel_words.h"
#include "base/language.h"
#include "ir/rewrite.h"
#include "passes/debug/instrument.h"
#include "passes/kernel/pass_hidden_buffers.h"
#include "passes/kernel/pass_image_formats.h"
#include "passes/kernel/program_variables.h"
#include "passes/kernel/saturate_image_writes.h"
#include "passes/optimize/optimizer.h"
#include "passes/safety/admit_addresses.h"
#include "passes/shader/clamp_depth.h"
#include "passes/shader/index_binding_arrays.h"
#include "passes/shader/mask_samples.h"
#include "passes/shader/pull_vertices.h"
#include "passes/shader/remove_dead_branches.h"
#include "passes/shader/split_external_textures.h"
#include "passes/shader/substitute_overrides.h"
#include "passes/shader/write_point_size.h"

namespace refract {
namespace {

void ChooseEntryPoint(ir::Module& module, const Options& options) {
  const std::string_view name = options.entry_point;
  module.interface.source_globals = module.globals;
  if (name.empty()) return;
  std::string known;
  for (const ir::EntryPoint& entry : module.entry_points) {
    if (module.names[entry.name] == name) {
      module.entry_points = {entry};
      return;
    }
    Append(known, known.empty() ? "'" : ", '", module.names[entry.name], "'");
  }
  Refuse(DiagnosticCode::kMissingEntryPoint, {}, "there is no entry point '", name,
         "'; the source has ", known.empty() ? "none" : known);
}

constexpr ir::Pass kChooseEntryPoint = {.name = "choose_entry_point",
                                        .run = ChooseEntryPoint,
                                        .adds = ir::kPartOfProgram | ir::kUnpruned};

bool IfVulkan(const ir::Module& /*module*/, const Options& options) {
  return options.target == Target::kSpirv || options.target == Target::kSpirvAssembly;
}
// Vulkan and OpenGL allow a point size with any primitive. Metal does not, so there the host
// chooses.
bool IfPointsNeedSize(const ir::Module& module, const Options& options) {
  return options.write_point_size || IfVulkan(module, options) || options.target == Target::kGlsl;
}
// WebGPU clamps the depth to the viewport's range by itself.
bool IfDepthNeedsClamp(const ir::Module& /*module*/, const Options& options) {
  return options.target != Target::kWgsl || options.depth_range;
}

bool IfWritesMayNotSaturate(const ir::Module& module, const Options& options) {
  return IfVulkan(module, options) || IsShaderText(options.target);
}
bool IfNotOpenCl(const ir::Module& /*module*/, const Options& options) {
  return options.target != Target::kOpenCl;
}
template <bool kKeeps>
bool IfKeepsOverrides(const ir::Module& /*module*/, const Options& options) {
  return options.keep_overrides == kKeeps;
}
bool IfHadOverrides(const ir::Module& module, const Options& /*options*/) {
  return module.had_overrides;
}

constexpr ir::Step kSteps[] = {
    {passes::kMakeUnwrittenVariablesConstant},
    {passes::kGatherProgramVariables},
    {kChooseEntryPoint},
    {ir::kPrune},
    {passes::kAdmitAddresses},
    {passes::kSaturateImageWrites, IfWritesMayNotSaturate},
    {passes::kPassImageFormats, IfNotOpenCl},
    {passes::kSubstituteOverrides, IfKeepsOverrides<false>},
    {passes::kKeepOverrides, IfKeepsOverrides<true>},
    {passes::kInstrument, passes::IfInstrumented},
    {passes::kPassHiddenBuffers},
    {passes::kIndexBindingArrays},
    {passes::kSplitExternalTextures},
    {passes::kClampDepth, IfDepthNeedsClamp},
    {passes::kMaskSamples},
    {passes::kPullVertices},
    {passes::kWritePointSize, IfPointsNeedSize},
    {kDescribeInterface},
    {passes::kRemoveDeadBranches, IfHadOverrides},
    {passes::kOptimize, passes::IfFullyOptimized},
};

// The features that the target's language cannot offer to a kernel, whatever the device.
FeatureSet LackedByKernels(const Options& options) {
  using enum Feature;
  // HLSL's 16-bit integers would need a later shader model, and gain little.
  FeatureSet lacked = {kInt8, kInt16, kStorage8, kStorage16, kAddresses, kSubnormals};
  if (options.target == Target::kHlsl) return lacked;
  lacked.Add(kInt64);
  lacked.Add(kInt64Atomics);
  if (options.target == Target::kGlsl) lacked.Add(kSubgroups);
  if (options.target == Target::kWgsl || options.glsl_version != GlslVersion::k450)
    lacked.Add(kFp64);
  return lacked;
}

}  // namespace

constexpr ir::Pipeline kCommonPipeline = {.name = "a back end",
                                          .takes = ir::kSourceProperties,
                                          .steps = kSteps,
                                          .leaves_no = ~ir::kBackEndProperties};

Options EffectiveOptions(Options options, Language language) {
  const bool is_shader = IsWgslOrWesl(language) || language == Language::kSpirv;
  if (!options.vulkan) options.vulkan = is_shader ? VulkanVersion::k1_1 : VulkanVersion::k1_2;
  // The pass that demotes doubles knows only kernels' buffers.
  if (language == Language::kSpirv) options.msl_demote_doubles = false;
  if (!is_shader && IsShaderText(options.target)) {
    for (const Feature feature : LackedByKernels(options).List()) options.features.Remove(feature);
    if (options.msl_demote_doubles) options.features.Add(Feature::kFp64);
  }
  if (options.target == Target::kMsl) {
    options.features.Remove(Feature::kFp64);
    if (options.msl_demote_doubles) options.features.Add(Feature::kFp64);
    options.features.Remove(Feature::kInt64Atomics);
  }
  return options;
}

}  // namespace refract
