#include "api/pipeline.h"

#include <string>

#include "base/concat.h"
#include "ir/rewrite.h"
#include "passes/kernel/pass_hidden_buffers.h"
#include "passes/kernel/pass_image_formats.h"
#include "passes/kernel/program_variables.h"
#include "passes/kernel/saturate_image_writes.h"
#include "passes/shader/clamp_depth.h"
#include "passes/shader/split_external_textures.h"
#include "passes/shader/substitute_overrides.h"

namespace refract {
namespace {

void ChooseEntryPoint(ir::Module& module, std::string_view name) {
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

}  // namespace

Options EffectiveOptions(Options options, Language language) {
  if (!options.vulkan)
    options.vulkan = language == Language::kWgsl ? VulkanVersion::k1_1 : VulkanVersion::k1_2;
  if (options.target == Target::kMsl) {
    options.features.Remove(Feature::kFp64);
    options.features.Remove(Feature::kInt64Atomics);
  }
  return options;
}

void CreatePipeline(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  REFRACT_RUN_PASS(passes::MakeUnwrittenVariablesConstant, module);
  REFRACT_RUN_PASS(passes::GatherProgramVariables, module);
  if (!options.entry_point.empty()) ChooseEntryPoint(module, options.entry_point);
  module.interface.source_globals = module.globals;
  ir::Prune(module);
  if (options.target == Target::kSpirv || options.target == Target::kSpirvAssembly) {
    REFRACT_RUN_PASS(passes::SaturateImageWrites, module);
  }
  if (options.target != Target::kOpenCl) REFRACT_RUN_PASS(passes::PassImageFormats, module);
  passes::SubstituteOverrides(module, options.overrides, diagnostics);
  if (diagnostics.has_errors()) return;
  REFRACT_RUN_PASS(passes::PassHiddenBuffers, module);
  REFRACT_RUN_PASS(passes::SplitExternalTextures, module, options.external_textures);
  REFRACT_RUN_PASS(passes::ClampDepth, module, options.depth_range);
}

}  // namespace refract
