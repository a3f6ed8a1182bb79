#include "backend/opencl/opencl.h"

#include <array>
#include <utility>

#include "backend/opencl/dialect.h"
#include "backend/opencl/kernels.h"
#include "backend/opencl/memory_views.h"
#include "backend/opencl/passes/add_polyfills.h"
#include "backend/opencl/passes/assign_slots.h"
#include "backend/opencl/passes/break_constant_cycles.h"
#include "backend/opencl/passes/define_tables_by_words.h"
#include "backend/opencl/passes/guard_large_rint.h"
#include "backend/opencl/passes/hide_values.h"
#include "backend/opencl/passes/keep_arrays_apart.h"
#include "backend/opencl/passes/supply_integer_alpha.h"
#include "backend/opencl/passes/use_masks_for_bool_lanes.h"
#include "backend/opencl/passes/use_own_builtins.h"
#include "backend/opencl/passes/widen_stored_bools.h"
#include "backend/opencl/reserved_names.h"
#include "backend/opencl/spellings.h"
#include "backend/text/passes/align_workgroup_variables.h"
#include "backend/text/passes/hoist_constant_tables.h"
#include "backend/text/passes/name_constants.h"
#include "backend/text/passes/outline_expansions.h"
#include "backend/text/passes/pass_array_lengths.h"
#include "backend/text/passes/remove_pointer_lets.h"
#include "backend/text/passes/sign_wrapped_offsets.h"
#include "backend/text/program_printer.h"
#include "base/concat.h"
#include "base/output_marks.h"
#include "passes/kernel/lower_sequential_order.h"
#include "passes/kernel/split_wide_barriers.h"
#include "passes/legalize/expand_ops.h"
#include "passes/legalize/limit_written_constants.h"
#include "passes/legalize/wrap_signed_arithmetic.h"
#include "passes/optimize/narrow_integers.h"
#include "passes/optimize/remove_dead_code.h"
#include "passes/pointers/resolve_generic_space.h"
#include "passes/safety/bound_loops.h"
#include "passes/safety/clamp_indices.h"
#include "passes/safety/preserve_padding.h"
#include "passes/safety/zero_workgroup_memory.h"
#include "passes/workarounds/opencl_rows.h"

namespace refract::opencl {
namespace {

using namespace passes;
using namespace workarounds;

bool IsNative(Op op, const ir::Type& type) {
  // We count these as native because their expansions use the half type, which a device may lack.
  // AddPolyfills builds them from vstore_half and vload_half, which every device has.
  constexpr ir::OpSet kHalfStorage = {Op::kPack2x16Float, Op::kUnpack2x16Float, Op::kQuantizeToF16};
  return kHalfStorage.Has(op) || !kSpellings[op].For(type).empty();
}

std::string BuiltinName(const ir::Module& module, const ir::Function& function) {
  return std::string(module.names[function.builtin.opencl_name]);
}

constexpr text::Syntax kSyntax = {
    .name = "OpenCL C",
    .reservations = ReservationOf,
    .builtin_name = BuiltinName,
    .constructors = text::Constructors::kCompoundLiterals,
    .function_keyword = "static ",
    .no_parameters = "void",
    .unused_result = "(void)",
    .null_pointer = "0",
    .zeros = "{0}",
    .never_inline = "__attribute__((noinline))\n",
    .no_contraction = "#pragma OPENCL FP_CONTRACT OFF",
    .unroll = "#pragma unroll",
    .dont_unroll = "#pragma unroll 1",
    .has_matrices = false,
    .has_global_variables = false,
    .has_pointers = true,
    .has_arrow_operator = true,
    .indexes_vectors = false,
    .arrays_decay = true,
    .needs_typedefs = true,
};

bool IfLayoutsMatter(const ir::Module& /*module*/, const Options& options) {
  return IsOn(kThreeLaneConstants, options) || IsOn(kStructGaps, options);
}

std::string EnableExtensions(FeatureSet features, bool writes_3d_images) {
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
    if (features.Has(feature)) enable(extension);
  }
  if (writes_3d_images) enable("cl_khr_3d_image_writes");
  return text.empty() ? text : text + '\n';
}

constexpr ir::Step kSteps[] = {
    {kRefuseGraphics},
    {kResolveGenericSpace},
    {text::kRemovePointerLets},
    {kBoundLoops},
    {kClampIndices},
    {kZeroWorkgroupMemory},
    {kPreservePadding},
    {kLowerSequentialOrder},
    {kSplitWideBarriers},
    {text::kOutlineExpansions<IsNative>},
    {kExpandOps<IsNative>},
    {text::kHoistConstantTables},

    {kUseOwnNormalize, IfOn<kNormalizeInfinity>},
    {kUseOwnSaturation, IfOn<kSaturatingConversions>},
    {kGuardLargeRint, IfOn<kLargeRint>},
    {kSupplyIntegerAlpha, IfOn<kIntegerAlpha>},
    {kHideWrappingCounters, IfOn<kWrappingCounters>},
    {kHideNarrowFactors, IfOn<kNarrowFactors>},
    {kWidenStoredBools, IfLayoutsMatter},
    {kBreakConstantCycles, IfOn<kConstantCycles>},
    {kDefineTablesByWords, IfOn<kThreeLaneConstants>},

    {text::kAlignWorkgroupVariables},
    {kNarrowIntegers},
    {kWrapSignedArithmetic},
    {text::kSignWrappedOffsets},
    {kRemoveDeadCode},
    {text::kPassArrayLengths},
    {kLimitWrittenConstants},
    {kKeepArraysApart, IfOn<kSharedArrays>},
    {kUseMasksForBoolLanes},
    {kAddPolyfills},
    {kAssignSlots},
    {text::kNameConstants},
};

constexpr ir::Properties kUnwritable =
    ir::kCheckedLoops | ir::kCheckedIndices | ir::kZeroedMemory | ir::kPaddedStores |
    ir::kForeignOps | ir::kSignedWrapping | ir::kPointerLets | ir::kIndexedConstants |
    ir::kArrayLengths | ir::kUnplacedArguments | ir::kGenericPointers | ir::kScopedBarriers |
    ir::kSequentialOrder | ir::kBoolLanes | ir::kOpsToPolyfill;

std::string Write(ir::Module& module, const Options& options, SourceSet& sources) {
  text::TypePlan plan = text::PlanTypes(module, IsOn(kStructGaps, options));
  LetArgumentsOverlap(module, plan);
  const std::string checks = RequirePointerSizes(module, plan);
  text::Context context(module, kSyntax, std::move(plan), options.features);
  Dialect dialect(context, options);
  const std::string code = text::PrintProgram(context, dialect, options, sources);
  return Concat(kGeneratedLine,
                EnableExtensions(module.interface.features, dialect.writes_3d_images()), checks,
                code);
}

}  // namespace

constexpr BackEnd kBackEnd = {
    .pipeline = {.name = "the OpenCL C writer", .steps = kSteps, .leaves_no = kUnwritable},
    .write = Write};

}  // namespace refract::opencl
