#include "backend/spirv/spirv.h"

#include <algorithm>

#include "backend/common/describe_interface.h"
#include "backend/spirv/function_writer.h"
#include "backend/spirv/interface_writer.h"
#include "backend/spirv/limits.h"
#include "backend/spirv/passes/adapt_varyings.h"
#include "backend/spirv/passes/assign_slots.h"
#include "backend/spirv/passes/bind_kernel_memory.h"
#include "backend/spirv/passes/emulate_demotion.h"
#include "backend/spirv/passes/gather_constant_tables.h"
#include "backend/spirv/passes/hint_unrolling.h"
#include "backend/spirv/passes/inline_workgroup_size.h"
#include "backend/spirv/passes/lay_out_arguments.h"
#include "backend/spirv/passes/read_launch_from_variables.h"
#include "backend/spirv/passes/read_uniforms_as_words.h"
#include "backend/spirv/passes/resolve_kernel_pointers.h"
#include "backend/spirv/passes/specialize_workgroup_size.h"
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
#include "passes/legalize/emulate_int64.h"
#include "passes/legalize/expand_ops.h"
#include "passes/legalize/split_wide_vectors.h"
#include "passes/legalize/widen_narrow_integers.h"
#include "passes/optimize/fold_constants.h"
#include "passes/optimize/narrow_integers.h"
#include "passes/optimize/promote_locals.h"
#include "passes/optimize/remove_dead_code.h"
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

}  // namespace

void Legalize(ir::Module& module, const Options& options) {
  REFRACT_RUN_PASS(DescribeInterface, module, options);
  REFRACT_RUN_PASS(AssignSlots, module, options);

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
  if (std::ranges::any_of(module.entry_points, &ir::EntryPoint::is_kernel)) {
    REFRACT_RUN_PASS(SpecializeWorkgroupSize, module);
    REFRACT_RUN_PASS(ReadLaunchFromVariables, module, options);
    REFRACT_RUN_PASS(passes::PromoteLocals, module);
    REFRACT_RUN_PASS(passes::FoldConstants, module);
    REFRACT_RUN_PASS(passes::RemoveDeadCode, module);
    REFRACT_RUN_PASS(ir::Prune, module);
    REFRACT_RUN_PASS(BindKernelMemory, module);
    REFRACT_RUN_PASS(ResolveKernelPointers, module, options);
    REFRACT_RUN_PASS(passes::NarrowIntegers, module);
    REFRACT_RUN_PASS(passes::PromoteLocals, module);
    REFRACT_RUN_PASS(passes::FoldConstants, module);
    REFRACT_RUN_PASS(passes::RemoveDeadCode, module);
    REFRACT_RUN_PASS(ir::Prune, module);
    REFRACT_RUN_PASS(LayOutArguments, module);
    REFRACT_RUN_PASS(passes::WidenNarrowIntegers, module, options.features);
    if (!options.features.Has(Feature::kInt64)) REFRACT_RUN_PASS(passes::EmulateInt64, module);
    REFRACT_RUN_PASS(passes::PromoteLocals, module);
    REFRACT_RUN_PASS(passes::FoldConstants, module);
    REFRACT_RUN_PASS(passes::RemoveDeadCode, module);
    REFRACT_RUN_PASS(ir::Prune, module);
    REFRACT_RUN_PASS(GatherConstantTables, module);
  }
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
  REFRACT_RUN_PASS(WorkRoundLate, module, options);
}

std::string Write(ir::Module& module, const Options& options, SourceSet& sources) {
  Binary binary(options.vulkan.value());
  Declarations declarations(module, binary, options.features);
  if (IsOn(workarounds::kNullVectors, options)) declarations.AvoidNullVectors();
  FunctionWriter writer(module, binary, declarations, options.source_lines ? &sources : nullptr);
  for (const ir::FunctionId function : module.functions) writer.Write(function);
  CheckModuleLimits(module, declarations.built_ins().size());
  WriteInterface(module, writer.shared_memory(), binary, declarations);
  for (const Feature feature : declarations.required_features().List()) {
    module.interface.features.Add(feature);
  }
  module.interface.vulkan = DescribeRequirements(module, binary);
  return binary.Finish();
}

}  // namespace refract::spirv
