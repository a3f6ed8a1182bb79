#include "backend/spirv/spirv.h"

#include <utility>

#include "backend/common/bindings.h"
#include "backend/common/interface.h"
#include "backend/spirv/function_writer.h"
#include "backend/spirv/interface_writer.h"
#include "backend/spirv/limits.h"
#include "backend/spirv/passes/adapt_varyings.h"
#include "backend/spirv/passes/emulate_demotion.h"
#include "backend/spirv/passes/hint_unrolling.h"
#include "backend/spirv/passes/inline_workgroup_size.h"
#include "backend/spirv/passes/kernel_interface.h"
#include "backend/spirv/passes/read_uniforms_as_words.h"
#include "backend/spirv/passes/spill_indexed_values.h"
#include "backend/spirv/passes/split_buffer_copies.h"
#include "backend/spirv/passes/split_long_constants.h"
#include "backend/spirv/passes/swizzle_bgra_texels.h"
#include "backend/spirv/passes/use_fused_fma.h"
#include "backend/spirv/passes/widen_division_range.h"
#include "backend/spirv/passes/work_round_faults.h"
#include "backend/spirv/requirements.h"
#include "backend/spirv/spellings.h"
#include "ir/rewrite.h"
#include "passes/kernel/expand_private_atomics.h"
#include "passes/kernel/lower_sequential_order.h"
#include "passes/legalize/expand_ops.h"
#include "passes/legalize/split_wide_vectors.h"
#include "passes/pointers/specialize_pointer_parameters.h"
#include "passes/safety/bound_loops.h"
#include "passes/safety/clamp_indices.h"
#include "passes/safety/clamp_texture_operands.h"
#include "passes/safety/preserve_padding.h"
#include "passes/safety/zero_workgroup_memory.h"
#include "passes/workarounds/vulkan_rows.h"

namespace refract::spirv {
namespace {

bool IsNative(ir::Op op, const ir::Type& type) {
  // GLSL.std.450 does not have these two for doubles.
  if (type.bits == 64 && (op == ir::Op::kDegrees || op == ir::Op::kRadians)) return false;
  return static_cast<bool>(InstructionFor(op, type));
}

// WGSL's group and binding become Vulkan's set and binding, unless the options remap them.
void PlaceVariables(ir::Module& module, std::span<const BindingRemap> remaps,
                    Interface& interface) {
  for (size_t i = 0; i < interface.resources.size(); ++i) {
    EntryPoint& entry_point = interface.reflection.entry_points[i];
    for (size_t j = 0; j < entry_point.resources.size(); ++j) {
      const ir::GlobalId global = interface.resources[i][j].global();
      if (!global) continue;
      Resource& resource = entry_point.resources[j];
      if (!resource.binding) {
        resource.slot = {.kind = Slot::Kind::kPushConstant};
        continue;
      }
      const Binding place = FindRemap(remaps, *resource.binding).value_or(*resource.binding);
      module[global].binding = place;
      resource.slot = {.kind = Slot::Kind::kDescriptor, .set = place.group, .index = place.binding};
    }
  }
  RequireDistinctPlaces(module, interface);
}

}  // namespace

Plan Legalize(ir::Module& module, const Options& options) {
  Interface interface = DescribeInterface(module);
  PlaceVariables(module, options.bindings, interface);

  // What WGSL promises.
  REFRACT_RUN_PASS(passes::BoundLoops, module);
  REFRACT_RUN_PASS(passes::ClampIndices, module);
  REFRACT_RUN_PASS(passes::ClampTextureOperands, module);
  REFRACT_RUN_PASS(passes::ZeroWorkgroupMemory, module);
  REFRACT_RUN_PASS(passes::PreservePadding, module);

  // What OpenCL C has and Vulkan lacks.
  if (options.features.Has(Feature::kFusedFma)) REFRACT_RUN_PASS(UseFusedFma, module);
  REFRACT_RUN_PASS(passes::LowerSequentialOrder, module);
  REFRACT_RUN_PASS(passes::SplitWideVectors, module);
  REFRACT_RUN_PASS(LowerKernels, module, options, interface);
  REFRACT_RUN_PASS(passes::ExpandPrivateAtomics, module);
  REFRACT_RUN_PASS(WidenDivisionRange, module);

  REFRACT_RUN_PASS(WorkRoundEarly, module, options);

  // Vulkan's rules for memory.
  REFRACT_RUN_PASS(passes::SpecializePointerParameters, module);
  REFRACT_RUN_PASS(SplitLongConstants, module);
  REFRACT_RUN_PASS(SplitBufferCopies, module);
  REFRACT_RUN_PASS(ReadUniformsAsWords, module);
  REFRACT_RUN_PASS(SpillIndexedValues, module);

  // Vulkan's rules for stages.
  REFRACT_RUN_PASS(InlineWorkgroupSize, module);
  REFRACT_RUN_PASS(AdaptVaryings, module);
  REFRACT_RUN_PASS(SwizzleBgraTexels, module);
  if (!options.features.Has(Feature::kDemote)) REFRACT_RUN_PASS(EmulateDemotion, module);

  REFRACT_RUN_PASS(HintUnrolling, module);
  REFRACT_RUN_PASS(passes::ExpandOps, module, IsNative);
  REFRACT_RUN_PASS(WorkRoundLate, module, options, interface.reflection);
  return {.reflection = std::move(interface.reflection)};
}

Output Write(ir::Module& module, Plan plan, const Options& options, SourceSet& sources) {
  Binary binary(options.vulkan.value());
  Declarations declarations(module, binary, options.features);
  if (IsOn(workarounds::kNullVectors, options)) declarations.AvoidNullVectors();
  FunctionWriter writer(module, binary, declarations, options.source_lines ? &sources : nullptr);
  for (const ir::FunctionId function : module.functions) writer.Write(function);
  CheckModuleLimits(module, declarations.built_ins().size());
  WriteInterface(module, writer.shared_memory(), binary, declarations);
  for (const Feature feature : declarations.required_features().List()) {
    plan.reflection.features.Add(feature);
  }
  plan.reflection.vulkan = DescribeRequirements(module, binary, plan.reflection.entry_points);
  return {.code = binary.Finish(), .reflection = std::move(plan.reflection)};
}

}  // namespace refract::spirv
