#include "backend/opencl/opencl.h"

#include <array>
#include <utility>

#include "backend/common/describe_interface.h"
#include "backend/opencl/expressions.h"
#include "backend/opencl/kernels.h"
#include "backend/opencl/memory_views.h"
#include "backend/opencl/passes/assign_slots.h"
#include "backend/opencl/passes/break_constant_cycles.h"
#include "backend/opencl/passes/define_tables_by_words.h"
#include "backend/opencl/passes/guard_large_rint.h"
#include "backend/opencl/passes/hide_values.h"
#include "backend/opencl/passes/keep_arrays_apart.h"
#include "backend/opencl/passes/split_wide_barriers.h"
#include "backend/opencl/passes/supply_integer_alpha.h"
#include "backend/opencl/passes/use_own_builtins.h"
#include "backend/opencl/passes/widen_stored_bools.h"
#include "backend/opencl/reserved_names.h"
#include "backend/opencl/spellings.h"
#include "backend/opencl/types.h"
#include "backend/text/legalize.h"
#include "backend/text/passes/hoist_constant_tables.h"
#include "backend/text/passes/remove_pointer_lets.h"
#include "backend/text/program_printer.h"
#include "base/concat.h"
#include "base/output_marks.h"
#include "ir/rewrite.h"
#include "passes/kernel/lower_sequential_order.h"
#include "passes/legalize/expand_ops.h"
#include "passes/pointers/resolve_generic_space.h"
#include "passes/safety/bound_loops.h"
#include "passes/safety/clamp_indices.h"
#include "passes/safety/preserve_padding.h"
#include "passes/safety/zero_workgroup_memory.h"
#include "passes/workarounds/opencl_rows.h"

namespace refract::opencl {
namespace {

using ir::Op;

bool IsNative(Op op, const ir::Type& type) {
  // Their expansions compute in half, which is optional. Storing one is not.
  constexpr ir::OpSet kHalfStorage = {Op::kPack2x16Float, Op::kUnpack2x16Float, Op::kQuantizeToF16};
  return kHalfStorage.Has(op) || !kSpellings[op].For(type).empty();
}

bool HasBuiltin(const ir::Module& /*module*/, const ir::Function& /*function*/) { return true; }

void WorkRoundFaults(ir::Module& module, const Options& options) {
  const auto is_on = [&](const workarounds::Workaround& row) { return IsOn(row, options); };
  const bool hides_triples = is_on(workarounds::kThreeLaneConstants);
  const bool fills_gaps = is_on(workarounds::kStructGaps);
  if (is_on(workarounds::kNormalizeInfinity)) REFRACT_RUN_PASS(UseOwnNormalize, module);
  if (is_on(workarounds::kSaturatingConversions)) REFRACT_RUN_PASS(UseOwnSaturation, module);
  if (is_on(workarounds::kLargeRint)) REFRACT_RUN_PASS(GuardLargeRint, module);
  if (is_on(workarounds::kIntegerAlpha)) REFRACT_RUN_PASS(SupplyIntegerAlpha, module);
  if (is_on(workarounds::kWrappingCounters)) REFRACT_RUN_PASS(HideWrappingCounters, module);
  if (is_on(workarounds::kNarrowFactors)) REFRACT_RUN_PASS(HideNarrowFactors, module);
  if (hides_triples || fills_gaps) REFRACT_RUN_PASS(WidenStoredBools, module);
  if (is_on(workarounds::kConstantCycles)) REFRACT_RUN_PASS(BreakConstantCycles, module);
  const bool is_nvidia = options.driver.kind == workarounds::Driver::kNvidia;
  if (hides_triples) REFRACT_RUN_PASS(DefineTablesByWords, module, is_nvidia);
}

std::string EnableExtensions(const Types& types) {
  constexpr auto kExtensions = std::to_array<std::pair<Feature, std::string_view>>(
      {{Feature::kFp16, "cl_khr_fp16"},
       {Feature::kFp64, "cl_khr_fp64"},
       {Feature::kInt64Atomics, "cl_khr_int64_base_atomics"},
       {Feature::kInt64Atomics, "cl_khr_int64_extended_atomics"},
       {Feature::kSubgroups, "cl_khr_subgroups"}});
  std::string text;
  const auto enable = [&](std::string_view extension) {
    Append(text, "#pragma OPENCL EXTENSION ", extension, " : enable\n");
  };
  for (const auto& [feature, extension] : kExtensions) {
    if (types.features().Has(feature)) enable(extension);
  }
  if (types.writes_3d_images()) enable("cl_khr_3d_image_writes");
  return text.empty() ? text : text + '\n';
}

}  // namespace

void Legalize(ir::Module& module, const Options& options) {
  RefuseGraphics(module);
  REFRACT_RUN_PASS(DescribeInterface, module, options);
  REFRACT_RUN_PASS(passes::ResolveGenericSpace, module);
  REFRACT_RUN_PASS(text::RemovePointerLets, module);
  REFRACT_RUN_PASS(passes::BoundLoops, module);
  REFRACT_RUN_PASS(passes::ClampIndices, module);
  REFRACT_RUN_PASS(passes::ZeroWorkgroupMemory, module);
  REFRACT_RUN_PASS(passes::PreservePadding, module);
  REFRACT_RUN_PASS(passes::LowerSequentialOrder, module);
  REFRACT_RUN_PASS(SplitWideBarriers, module);
  REFRACT_RUN_PASS(passes::ExpandOps, module, IsNative);
  REFRACT_RUN_PASS(text::HoistConstantTables, module);
  WorkRoundFaults(module, options);
  text::FinishLegalizing(module);
  if (IsOn(workarounds::kSharedArrays, options)) REFRACT_RUN_PASS(KeepArraysApart, module);
  REFRACT_RUN_PASS(AssignSlots, module);
}

std::string Write(ir::Module& module, const Options& options, SourceSet& sources) {
  Types types(module, text::PlanTypes(module, IsOn(workarounds::kStructGaps, options)),
              options.features);
  LetArgumentsOverlap(module, types.plan());
  text::Context context(module, types, HasBuiltin, ReservationOf);
  Expressions expressions(context, options);
  Kernels kernels(context, expressions);
  const std::string code = text::PrintProgram(context, expressions, kernels, options, sources);
  return Concat(kGeneratedLine, EnableExtensions(types), RequirePointerSizes(module, types.plan()),
                code);
}

}  // namespace refract::opencl
