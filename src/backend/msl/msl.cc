#include "backend/msl/msl.h"

#include <algorithm>

#include "backend/msl/addresses.h"
#include "backend/msl/arguments.h"
#include "backend/msl/dialect.h"
#include "backend/msl/envelope.h"
#include "backend/msl/passes/add_global_offset.h"
#include "backend/msl/passes/add_polyfills.h"
#include "backend/msl/passes/allow_overlapping_buffers.h"
#include "backend/msl/passes/arithmetic_workarounds.h"
#include "backend/msl/passes/assign_slots.h"
#include "backend/msl/passes/change_stored_types.h"
#include "backend/msl/passes/check_platform_limits.h"
#include "backend/msl/passes/copy_atomics_for_fragments.h"
#include "backend/msl/passes/guard_stores_after_discard.h"
#include "backend/msl/passes/guard_switch_returns.h"
#include "backend/msl/passes/lay_out_arguments.h"
#include "backend/msl/passes/lay_out_bind_groups.h"
#include "backend/msl/passes/match_shift_counts.h"
#include "backend/msl/passes/move_local_null.h"
#include "backend/msl/passes/pass_kept_arrays.h"
#include "backend/msl/passes/sample_cubes_by_level.h"
#include "backend/msl/reserved_names.h"
#include "backend/msl/spellings.h"
#include "backend/text/passes/align_workgroup_variables.h"
#include "backend/text/passes/hoist_constant_tables.h"
#include "backend/text/passes/name_constants.h"
#include "backend/text/passes/outline_expansions.h"
#include "backend/text/passes/pass_array_lengths.h"
#include "backend/text/passes/remove_pointer_lets.h"
#include "backend/text/passes/sign_wrapped_offsets.h"
#include "backend/text/program_printer.h"
#include "passes/kernel/split_wide_barriers.h"
#include "passes/legalize/demote_doubles.h"
#include "passes/legalize/expand_ops.h"
#include "passes/legalize/limit_written_constants.h"
#include "passes/legalize/split_wide_vectors.h"
#include "passes/legalize/wrap_signed_arithmetic.h"
#include "passes/optimize/narrow_integers.h"
#include "passes/optimize/remove_dead_code.h"
#include "passes/pointers/resolve_generic_space.h"
#include "passes/safety/bound_loops.h"
#include "passes/safety/clamp_indices.h"
#include "passes/safety/clamp_texture_operands.h"
#include "passes/safety/preserve_padding.h"
#include "passes/safety/zero_workgroup_memory.h"
#include "passes/shader/lower_kept_overrides.h"
#include "passes/workarounds/metal_rows.h"
#include "passes/workarounds/subgroups.h"

namespace refract::msl {
namespace {

using namespace passes;
using namespace workarounds;

// Before MSL 2.3, discard_fragment ends the invocation, which spoils its neighbors' derivatives.
constexpr uint32_t kOldestVersion = 230;

bool IsNative(ir::Op op, const ir::Type& type) {
  if (op == ir::Op::kRem && type.of_signed()) return false;  // Undefined for a negative operand.
  return !kSpellings[op].For(type).empty();
}

constexpr text::Syntax kSyntax = {
    .name = "MSL",
    .reservations = ReservationOf,
    .builtin_name = BuiltinName,
    .constructors = text::Constructors::kCallsAndBraces,
    .function_keyword = "static ",
    .unused_result = "(void)",
    .null_pointer = "nullptr",
    .zeros = "{}",
    .never_inline = "__attribute__((noinline))\n",
    .no_contraction = "#pragma STDC FP_CONTRACT OFF",
    .unroll = "#pragma unroll",
    .dont_unroll = "#pragma unroll 1",
    .has_global_variables = false,
    .has_global_inputs = false,
    .has_pointers = true,
    .has_arrow_operator = true,
    .has_references = true,
    .arrays_decay = true,
    .promotes_bools = true,
    .qualifies_objects = true,
    .forbids_casts_in_constants = true,
};

bool NeedsSafeMath(const ir::Module& module, const text::Summaries& summaries) {
  return std::ranges::any_of(module.entry_points, [&](const ir::EntryPoint& entry_point) {
    return entry_point.strict_floats || summaries[entry_point.function].reaches_precise;
  });
}

bool HasInvariantOutput(const ir::Module& module) {
  return std::ranges::any_of(module.globals,
                             [&](ir::GlobalId id) { return module[id].varying.invariant; });
}

bool HasArgumentBuffers(const ir::Module& module) {
  return std::ranges::any_of(module.entry_points, [&](const ir::EntryPoint& entry) {
    return std::ranges::any_of(entry.arguments, [&](const ir::Argument& argument) {
      return IsIndirect(module, entry, argument) || IsArrayBuffer(module, argument);
    });
  });
}

template <bool Options::* kOption>
bool IfOption(const ir::Module& /*module*/, const Options& options) {
  return options.*kOption;
}

constexpr ir::Step kSteps[] = {
    {kDemoteDoubles, IfOption<&Options::msl_demote_doubles>},
    {kRequireAddresses},
    {kResolveGenericSpace},
    {kMoveLocalNull, ir::IfHas<ir::kRawPointers>},
    {kSplitWideVectors},
    {text::kRemovePointerLets},
    {kBoundLoops},
    {kClampIndices},
    {kClampTextureOperands},
    {kZeroWorkgroupMemory},
    {kPreservePadding},
    {kPassKeptArrays, IfKeptOverrides},
    {kNumberOverrides, IfKeptOverrides},
    {kExpandOverrideExpressions, IfKeptOverrides},
    {text::kOutlineExpansions<IsNative>},
    {kExpandOps<IsNative>},
    {kDropGlobalOffset, IfOption<&Options::msl_zero_global_offset>},
    {kAddGlobalOffset},
    {kSplitWideBarriers},
    {kCopyAtomicsForFragments},
    {kNarrowIntegers},
    {kMatchShiftCounts},
    {text::kHoistConstantTables},
    {kStoreMatricesAsColumns},

    {kStoreWorkgroupBoolsAsWords, IfOn<kWorkgroupBools>},
    {kSelectBoolLanes, IfOn<kBoolLaneStores>},
    {kDefineHalfTablesByBits, IfOn<kHalfTables>},
    {kWidenHalfTanh, IfOn<kHalfTanh>},
    {kExpandFloatClamp, IfOn<kSubnormalClamp>},
    {kCollapseSubgroupMinMax, IfOn<kNestedSimdExtremes>},
    {kSampleCubesByLevel, IfOn<kCubeGradientLanes>},
    {kGuardStoresAfterDiscard, IfOn<kStoresAfterDiscard>},
    {kDisguiseDividends, IfOn<kU32Division>},
    {kGuardSwitchReturns, IfOn<kSwitchReturn>},

    {text::kAlignWorkgroupVariables},
    {kNarrowIntegers},
    {kWrapSignedArithmetic},
    {text::kSignWrappedOffsets},
    {kRemoveDeadCode},
    {text::kPassArrayLengths},
    {kLimitWrittenConstants},
    {kAllowOverlappingBuffers},
    {kAddPolyfills},
    {kLayOutArguments},
    {kAssignSlots},
    {kLayOutBindGroups, IfOption<&Options::msl_argument_buffers>},
    {kCheckPlatformLimits},
    {text::kNameConstants},
};

constexpr ir::Properties kUnwritable =
    ir::kSafetyPromises | ir::kForeignOps | ir::kSignedWrapping | ir::kPointerLets |
    ir::kIndexedConstants | ir::kArrayLengths | ir::kUnplacedArguments | ir::kGenericPointers |
    ir::kScopedBarriers | ir::kStoredMatrices | ir::kLaunchQueries | ir::kWideVectors |
    ir::kOpsToPolyfill;

std::string Write(ir::Module& module, const Options& options, SourceSet& sources) {
  if (options.msl_version < kOldestVersion)
    Refuse(DiagnosticCode::kTargetVersion, {}, "MSL versions before 2.3 are not supported");
  text::Syntax syntax = kSyntax;
  if (options.msl_precise_functions) syntax.builtin_name = PreciseBuiltinName;
  FeatureSet features = options.features;
  features.Remove(Feature::kFp64);
  features.Remove(Feature::kInt64Atomics);
  text::Context context(module, syntax, text::PlanTypes(module), features);
  module.interface.msl = {.version = options.msl_version,
                          .safe_math = NeedsSafeMath(module, context.summaries),
                          .preserve_invariance = HasInvariantOutput(module),
                          .platform = options.metal_platform,
                          .argument_buffers = HasArgumentBuffers(module),
                          .zero_global_offset = options.msl_zero_global_offset,
                          .demote_doubles = options.msl_demote_doubles,
                          .precise_functions = options.msl_precise_functions};
  Dialect dialect(context);
  return Enclose(text::PrintProgram(context, dialect, options, sources), context,
                 IsOn(kFatalWarnings, options));
}

}  // namespace

constexpr BackEnd kBackEnd = {
    .pipeline = {.name = "the MSL writer", .steps = kSteps, .leaves_no = kUnwritable},
    .write = Write};

}  // namespace refract::msl
