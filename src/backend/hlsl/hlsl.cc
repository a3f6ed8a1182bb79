#include "backend/hlsl/hlsl.h"

#include "backend/hlsl/dialect.h"
#include "backend/hlsl/passes/adapt_built_ins.h"
#include "backend/hlsl/passes/add_polyfills.h"
#include "backend/hlsl/passes/assign_registers.h"
#include "backend/hlsl/passes/branch_on_aggregates.h"
#include "backend/hlsl/passes/convert_longs_by_words.h"
#include "backend/hlsl/passes/fit_constant_buffers.h"
#include "backend/hlsl/passes/number_waves.h"
#include "backend/hlsl/passes/remove_bytes.h"
#include "backend/hlsl/passes/sweep_keeping_inputs.h"
#include "backend/hlsl/reserved_names.h"
#include "backend/hlsl/spellings.h"
#include "backend/kernels/steps.h"
#include "backend/text/passes/hide_floats.h"
#include "backend/text/passes/hoist_constant_tables.h"
#include "backend/text/passes/name_constants.h"
#include "backend/text/passes/outline_expansions.h"
#include "backend/text/passes/remove_pointer_lets.h"
#include "backend/text/program_printer.h"
#include "backend/text/size_macros.h"
#include "passes/legalize/expand_ops.h"
#include "passes/legalize/limit_written_constants.h"
#include "passes/legalize/split_buffer_copies.h"
#include "passes/legalize/wrap_signed_arithmetic.h"
#include "passes/pointers/specialize_pointer_parameters.h"
#include "passes/safety/bound_loops.h"
#include "passes/safety/clamp_indices.h"
#include "passes/safety/clamp_texture_operands.h"
#include "passes/safety/preserve_padding.h"
#include "passes/safety/zero_workgroup_memory.h"
#include "passes/shader/adapt_varyings.h"
#include "passes/shader/require_unit_points.h"
#include "passes/workarounds/center_position.h"
#include "passes/workarounds/direct3d_rows.h"
#include "passes/workarounds/integers.h"
#include "passes/workarounds/subgroups.h"

namespace refract::hlsl {
namespace {

using namespace passes;
using namespace workarounds;

constexpr uint32_t kOldestModel = 60;

constexpr text::Syntax kSyntax = {
    .name = "HLSL",
    .reservations = ReservationOf,
    .has_global_varyings = false,
    .has_global_inputs = false,
    .promotes_bools = true,
};

// Before HLSL 2021, && and ?: evaluate all their operands.
constexpr std::string_view kPreamble =
    "#if __HLSL_VERSION < 2021\n"
    "#error Compile this file as HLSL 2021, with -HV 2021.\n"
    "#endif\n\n";

constexpr auto kSteps = kernels::Join(
    // The steps for kernels leave a shader as it is.
    std::to_array<ir::Step>({
        // What WGSL promises.
        {text::kRemovePointerLets},
        {kBoundLoops},
        {kClampIndices},
        {kClampTextureOperands},
        {kZeroWorkgroupMemory},
        {kPreservePadding},

    }),
    kernels::kLoweringStepsForText,
    std::to_array<ir::Step>({
        {text::kKeepSpecialFloats, text::IfKernelFloats</*kAreStrict=*/true>},
        {kAssignRegisters},

        // HLSL's rules for memory. An `inout` parameter is a
        // copy, so it can stand only for a local.
        {kSpecializePointerParameters},
        {kSplitBufferCopies},
        {kFitConstantBuffers},
        {kRemoveBytes},

        // Direct3D's rules for stages.
        {kCenterPosition},
        {kCenterDepth},
        {kAdaptBuiltIns},
        {kRequireUnitPoints},
        {kNumberWaves},
        {kAdaptVaryings},

        {kCollapseSubgroupMinMax, IfOn<kNestedWaveExtremes>},
        {kBroadcastHalvesAsWords, IfOn<kWaveBroadcastHalves>},

        // The ops that HLSL lacks.
        {kConvertLongsByWords},
        {text::kOutlineExpansions<IsNative>},
        {kExpandOps<IsNative>},
        {kFindLeadingBitsUnsigned},
        {text::kHoistConstantTables},
        {kBranchOnAggregates},
        {kAddPolyfills},
        {kWrapSignedArithmetic},

        {kSweepKeepingInputs},
    }),
    kernels::kConnectingSteps,
    std::to_array<ir::Step>({
        {kAssignRegisters, kernels::kIfKernels},
        {kLimitWrittenConstants},
        {text::kNameConstants},
    }));

constexpr ir::Properties kUnwritable =
    ir::kSafetyPromises | ir::kForeignOps | ir::kSignedWrapping | ir::kPointerLets |
    ir::kPointerArguments | ir::kBufferCopies | ir::kIndexedConstants | ir::kUnplacedArguments |
    ir::kOpsToPolyfill | kernels::kLoweredProperties;

std::string Write(ir::Module& module, const Options& options, SourceSet& sources) {
  if (options.shader_model != 0 && options.shader_model < kOldestModel)
    Refuse(DiagnosticCode::kTargetVersion, {}, "shader models before 6.0 are not supported");
  module.interface.hlsl = {.shader_model = kOldestModel};
  text::Context context(module, kSyntax, {}, options.features);
  Dialect dialect(context, options);
  return Concat(kPreamble, text::DefineSizeMacros(module),
                text::PrintProgram(context, dialect, options, sources));
}

}  // namespace

constexpr BackEnd kBackEnd = {
    .pipeline = {.name = "the HLSL writer", .steps = kSteps, .leaves_no = kUnwritable},
    .write = Write};

}  // namespace refract::hlsl
