#include "backend/msl/msl.h"

#include <algorithm>
#include <utility>

#include "backend/common/describe_interface.h"
#include "backend/msl/addresses.h"
#include "backend/msl/entry_points.h"
#include "backend/msl/envelope.h"
#include "backend/msl/expressions.h"
#include "backend/msl/fences.h"
#include "backend/msl/passes/add_global_offset.h"
#include "backend/msl/passes/allow_overlapping_buffers.h"
#include "backend/msl/passes/arithmetic_workarounds.h"
#include "backend/msl/passes/assign_slots.h"
#include "backend/msl/passes/change_stored_types.h"
#include "backend/msl/passes/copy_atomics_for_fragments.h"
#include "backend/msl/passes/guard_stores_after_discard.h"
#include "backend/msl/passes/guard_switch_returns.h"
#include "backend/msl/passes/lay_out_arguments.h"
#include "backend/msl/passes/match_shift_counts.h"
#include "backend/msl/passes/move_local_null.h"
#include "backend/msl/passes/sample_cubes_by_level.h"
#include "backend/msl/reserved_names.h"
#include "backend/msl/spellings.h"
#include "backend/msl/types.h"
#include "backend/text/legalize.h"
#include "backend/text/passes/hoist_constant_tables.h"
#include "backend/text/passes/remove_pointer_lets.h"
#include "backend/text/program_printer.h"
#include "ir/rewrite.h"
#include "passes/legalize/expand_ops.h"
#include "passes/legalize/split_wide_vectors.h"
#include "passes/optimize/narrow_integers.h"
#include "passes/pointers/resolve_generic_space.h"
#include "passes/safety/bound_loops.h"
#include "passes/safety/clamp_indices.h"
#include "passes/safety/clamp_texture_operands.h"
#include "passes/safety/preserve_padding.h"
#include "passes/safety/zero_workgroup_memory.h"
#include "passes/workarounds/metal_rows.h"
#include "passes/workarounds/subgroups.h"

namespace refract::msl {
namespace {

// Before it, discard_fragment ends the invocation, which spoils its neighbors' derivatives.
constexpr uint32_t kOldestVersion = 230;

bool IsNative(ir::Op op, const ir::Type& type) {
  if (op == ir::Op::kRem && type.of_signed()) return false;  // Undefined for a negative operand.
  return !kSpellings[op].For(type).empty();
}

// Metal's fma rounds once, as OpenCL's must. A vector that was split is an array by now.
bool HasBuiltin(const ir::Module& module, const ir::Function& function) {
  return function.builtin.kind == ir::BuiltinKind::kFma &&
         module.types[function.result_type].of_floats();
}

bool NeedsSafeMath(const ir::Module& module, const text::Summaries& summaries) {
  return std::ranges::any_of(module.entry_points, [&](const ir::EntryPoint& entry_point) {
    return entry_point.strict_floats || summaries[entry_point.function].reaches_precise;
  });
}

bool HasInvariantOutput(const ir::Module& module) {
  return std::ranges::any_of(module.globals,
                             [&](ir::GlobalId id) { return module[id].varying.invariant; });
}

}  // namespace

void Legalize(ir::Module& module, const Options& options) {
  if (options.msl_version < kOldestVersion)
    Refuse(DiagnosticCode::kTargetVersion, {}, "MSL versions before 2.3 are not supported");
  const auto is_on = [&](const workarounds::Workaround& row) { return IsOn(row, options); };

  REFRACT_RUN_PASS(DescribeInterface, module, options);
  REFRACT_RUN_PASS(RequireAddresses, module);
  REFRACT_RUN_PASS(passes::ResolveGenericSpace, module);
  REFRACT_RUN_PASS(MoveLocalNull, module);
  REFRACT_RUN_PASS(passes::SplitWideVectors, module);
  REFRACT_RUN_PASS(text::RemovePointerLets, module);
  REFRACT_RUN_PASS(passes::BoundLoops, module);
  REFRACT_RUN_PASS(passes::ClampIndices, module);
  REFRACT_RUN_PASS(passes::ClampTextureOperands, module);
  REFRACT_RUN_PASS(passes::ZeroWorkgroupMemory, module);
  REFRACT_RUN_PASS(passes::PreservePadding, module);
  REFRACT_RUN_PASS(passes::ExpandOps, module, IsNative);
  REFRACT_RUN_PASS(AddGlobalOffset, module);
  REFRACT_RUN_PASS(FenceWideBarriers, module);
  REFRACT_RUN_PASS(CopyAtomicsForFragments, module);
  REFRACT_RUN_PASS(passes::NarrowIntegers, module);
  REFRACT_RUN_PASS(MatchShiftCounts, module);
  REFRACT_RUN_PASS(text::HoistConstantTables, module);
  REFRACT_RUN_PASS(StoreMatricesAsColumns, module);

  if (is_on(workarounds::kWorkgroupBools)) REFRACT_RUN_PASS(StoreWorkgroupBoolsAsWords, module);
  if (is_on(workarounds::kBoolLaneStores)) REFRACT_RUN_PASS(SelectBoolLanes, module);
  if (is_on(workarounds::kHalfTables)) REFRACT_RUN_PASS(DefineHalfTablesByBits, module);
  if (is_on(workarounds::kHalfTanh)) REFRACT_RUN_PASS(WidenHalfTanh, module);
  if (is_on(workarounds::kSubnormalClamp)) REFRACT_RUN_PASS(ExpandFloatClamp, module);
  if (is_on(workarounds::kNestedSimdExtremes))
    REFRACT_RUN_PASS(workarounds::CollapseSubgroupMinMax, module);
  if (is_on(workarounds::kCubeGradientLanes)) REFRACT_RUN_PASS(SampleCubesByLevel, module);
  if (is_on(workarounds::kStoresAfterDiscard)) REFRACT_RUN_PASS(GuardStoresAfterDiscard, module);
  if (is_on(workarounds::kU32Division)) REFRACT_RUN_PASS(DisguiseDividends, module);
  if (is_on(workarounds::kSwitchReturn)) REFRACT_RUN_PASS(GuardSwitchReturns, module);

  text::FinishLegalizing(module);
  REFRACT_RUN_PASS(AllowOverlappingBuffers, module);
  REFRACT_RUN_PASS(LayOutArguments, module);
  REFRACT_RUN_PASS(AssignSlots, module, options);
}

std::string Write(ir::Module& module, const Options& options, SourceSet& sources) {
  Types types(module, options.features, FindCoherence(module));
  text::Context context(module, types, HasBuiltin, ReservationOf);
  const bool safe_math = NeedsSafeMath(module, context.summaries);
  Expressions expressions(context, options.msl_version, safe_math);
  EntryPoints entry_points(context, expressions);
  module.interface.msl = {.version = options.msl_version,
                          .safe_math = safe_math,
                          .preserve_invariance = HasInvariantOutput(module)};
  return Enclose(
      text::PrintProgram(context, expressions, entry_points, options, sources), context,
      {.safe_math = safe_math, .silence_warnings = IsOn(workarounds::kFatalWarnings, options)});
}

}  // namespace refract::msl
