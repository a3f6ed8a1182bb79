#include "backend/wgsl/wgsl.h"

#include <string>
#include <vector>

#include "backend/kernels/steps.h"
#include "backend/text/passes/hide_floats.h"
#include "backend/text/passes/hoist_constant_tables.h"
#include "backend/text/passes/name_constants.h"
#include "backend/text/passes/remove_pointer_lets.h"
#include "backend/text/program_printer.h"
#include "backend/wgsl/dialect.h"
#include "backend/wgsl/passes/add_wgsl_polyfills.h"
#include "backend/wgsl/passes/assign_wgsl_slots.h"
#include "backend/wgsl/passes/complete_control_flow.h"
#include "backend/wgsl/passes/declare_atomics.h"
#include "backend/wgsl/passes/fit_render_stages.h"
#include "backend/wgsl/passes/flatten_immediates.h"
#include "backend/wgsl/passes/hide_constants.h"
#include "backend/wgsl/passes/make_barriers_uniform.h"
#include "backend/wgsl/passes/merge_aliased_arguments.h"
#include "backend/wgsl/passes/pair_half_words.h"
#include "backend/wgsl/passes/restore_uniform_loads.h"
#include "backend/wgsl/passes/simplify_barriers.h"
#include "backend/wgsl/passes/unmark_indices.h"
#include "backend/wgsl/passes/use_weak_exchanges.h"
#include "backend/wgsl/passes/wgpu_workarounds.h"
#include "backend/wgsl/reserved_names.h"
#include "backend/wgsl/spellings.h"
#include "backend/wgsl/words.h"
#include "base/output_marks.h"
#include "ir/rewrite.h"
#include "passes/legalize/expand_ops.h"
#include "passes/legalize/limit_written_constants.h"
#include "passes/legalize/split_buffer_copies.h"
#include "passes/optimize/remove_dead_code.h"
#include "passes/pointers/specialize_pointer_parameters.h"
#include "passes/safety/clamp_indices.h"
#include "passes/safety/preserve_padding.h"
#include "passes/safety/zero_workgroup_memory.h"
#include "passes/shader/require_unit_points.h"
#include "passes/workarounds/webgpu_rows.h"

namespace refract::wgsl_writer {
namespace {

using namespace passes;

bool IsNative(ir::Op op, const ir::Type& type) {
  if (op == Op::kSaturate && type.bits == 16) return false;  // wgpu fails on it.
  return op == Op::kConvertClamped || !SpellingOf(op, type).empty();
}

constexpr text::Syntax kSyntax = {
    .name = "WGSL",
    .reservations = ReservationOf,
    .is_identifier = IsIdentifier,
    .function_keyword = "fn ",
    .result_arrow = " -> ",
    .unused_result = "_ = ",
    .line_marker = "// line ",
    .has_conditional_operator = false,
    .has_comma_operator = false,
    .has_do_while = false,
    .has_continuing_blocks = true,
    .has_global_inputs = false,
    .has_pointers = true,
    .lists_case_labels = true,
    .cases_fall_through = false,
    .short_circuits = false,  // wgpu 27 does not.
    .zeroes_variables = true,
    .splats_only_in_arithmetic = true,
};

// Only WGSL's barriers have no scope, and only WGSL proves that they are reached uniformly.
bool IfBarriersAreProved(const ir::Module& module, const Options& /*options*/) {
  return (module.properties & ir::kScopedBarriers) == 0;
}

// A kernel's workgroups are already flat.
bool IfFlattensShaders(const ir::Module& module, const Options& options) {
  return IsOn(workarounds::kWgpuSubgroupsInRows, options) &&
         !kernels::kIfKernels(module, options) && IfWorkgroupsUseSubgroups(module, options);
}

// Signed arithmetic wraps in WGSL, so no pass has to clear that property first.
constexpr ir::Pass kNameConstants = {.name = text::kNameConstants.name,
                                     .run = text::NameConstants,
                                     .needs_no = ir::kForeignOps | ir::kOpsToPolyfill};

constexpr auto kSteps = kernels::Join(
    // The steps for kernels leave a shader as it is.
    std::to_array<ir::Step>({
        // An array that is read as words has no bounds of its own.
        {kClampIndices, IfAvoidsStandardLayout},
        {kUnmarkIndices},
    }),
    kernels::kLoweringStepsForText,
    std::to_array<ir::Step>({
        {kFlattenWorkgroups, IfFlattensShaders},
        // Some implementations still lack the extension unrestricted_pointer_parameters.
        {kSpecializePointerParameters},
        {text::kRemovePointerLets},
        {kPairHalfWords, IfBarriersAreProved},
        {kMergeAliasedArguments},
        {kPreservePadding, IfAvoidsStandardLayout},
        {kSplitBufferCopies, IfAvoidsStandardLayout},
        {kAvoidStandardLayout, IfAvoidsStandardLayout},
        {kCompleteControlFlow},
        {kRequireUnitPoints},
        {kFitRenderStages},
        {kRestoreUniformLoads, IfBarriersAreProved},
        {kSimplifyBarriers},
        {text::kKeepSpecialFloats, text::IfKernelFloats</*kAreStrict=*/true>},
        {text::kHidePreciseResults, text::IfKernelFloats</*kAreStrict=*/false>},
        {kMakeBarriersUniform},
        {kZeroWorkgroupMemory, workarounds::IfOn<workarounds::kUnzeroedWorkgroups>},
        {kDeclareAtomics},
        {kUseWeakExchanges},
        {kFlattenImmediates},
        {kExpandOps<IsNative>},
        {kAddWgslPolyfills},
        {kAvoidHalfBitcasts, workarounds::IfOn<workarounds::kHalfBitcasts>},
        {kLimitWrittenConstants},
        {kHideConstants},
        {text::kHoistConstantTables},
    }),
    kernels::kConnectingSteps,
    std::to_array<ir::Step>({
        {kAssignWgslSlots},
        {kNameConstants},
    }));

constexpr ir::Properties kUnwritable = kernels::kLoweredProperties | ir::kScopedBarriers |
                                       ir::kForeignOps | ir::kPointerLets | ir::kPointerArguments |
                                       ir::kUnplacedArguments | ir::kOpsToPolyfill;

// A host finds entry points and overrides by their names. Returns those names as the code has them.
std::vector<std::string> KeepHostNames(ir::Module& module, const Dialect& dialect,
                                       std::string& code) {
  std::vector<HostName> names;
  names.reserve(module.entry_points.size() + module.overrides.size());
  for (const ir::EntryPoint& entry : module.entry_points) {
    names.push_back({entry.target_name, module.names[entry.name]});
  }
  std::vector<const ir::Override*> overrides;
  for (uint32_t index = 0; index < module.overrides.size(); ++index) {
    const ir::Override& override = module.overrides[index];
    if (!override.name) continue;
    overrides.push_back(&override);
    names.push_back({dialect.OverrideName(index), module.names[override.name]});
  }
  const std::vector<std::string> kept = RestoreNames(names, code);

  auto name = kept.begin();
  for (ir::EntryPoint& entry : module.entry_points) entry.target_name = *name++;
  for (const ir::Override* override : overrides) {
    if (*name++ == module.names[override->name] || override->id) continue;
    Refuse(override->span, Concat("the override '", module.names[override->name],
                                  "' hides a name that the WGSL output needs; rename it, or give "
                                  "it an @id"));
  }
  return kept;
}

// Without a name, a `let` would be printed as its operand, which may be a const-expression.
void NameLets(ir::Module& module) {
  ir::ForEach(module, {Op::kLet}, [](Builder& builder, InstId let) {
    if (!builder.function().name_of(let)) builder.Named("constant", let);
  });
}

std::string Write(ir::Module& module, const Options& options, SourceSet& sources) {
  const Signatures signatures = MakeSignatures(module);
  // This could not run earlier, since an input that is never read is still in the signature.
  RemoveDeadCode(module);
  NameLets(module);
  for (EntryPoint& declared : module.interface.declared.entry_points) {
    if (!options.depth_range) declared.depth_clamp = DepthClamp::kNone;
  }

  text::Context context(module, kSyntax, {}, options.features);
  Dialect dialect(context, signatures, /*splits_video=*/!options.external_textures.empty());
  std::string code = text::PrintProgram(context, dialect, options, sources);
  const std::vector<std::string> host_names = KeepHostNames(module, dialect, code);
  const std::string directives = dialect.Directives();
  if (options.strip) return Concat(kGeneratedLine, directives, Minify(code, host_names));
  return Concat(kGeneratedLine, '\n', directives, directives.empty() ? "" : "\n", code);
}

}  // namespace

constexpr BackEnd kBackEnd = {
    .pipeline = {.name = "the WGSL writer", .steps = kSteps, .leaves_no = kUnwritable},
    .write = Write};

}  // namespace refract::wgsl_writer
