#include "backend/glsl/glsl.h"

#include <algorithm>
#include <string>

#include "backend/glsl/dialect.h"
#include "backend/glsl/passes/adapt_clip_space.h"
#include "backend/glsl/passes/adapt_depth_comparisons.h"
#include "backend/glsl/passes/add_polyfills.h"
#include "backend/glsl/passes/assign_slots.h"
#include "backend/glsl/passes/check_input.h"
#include "backend/glsl/passes/choose_version.h"
#include "backend/glsl/passes/combine_samplers.h"
#include "backend/glsl/passes/compute_awkward_constants.h"
#include "backend/glsl/passes/keep_precision.h"
#include "backend/glsl/passes/lay_out_uniforms.h"
#include "backend/glsl/passes/mask_single_samples.h"
#include "backend/glsl/passes/narrow_operators.h"
#include "backend/glsl/passes/pass_hidden_values.h"
#include "backend/glsl/reserved_names.h"
#include "backend/glsl/spellings.h"
#include "backend/kernels/steps.h"
#include "backend/text/passes/hide_floats.h"
#include "backend/text/passes/hoist_constant_tables.h"
#include "backend/text/passes/name_constants.h"
#include "backend/text/passes/outline_expansions.h"
#include "backend/text/passes/pass_array_lengths.h"
#include "backend/text/passes/remove_pointer_lets.h"
#include "backend/text/program_printer.h"
#include "ir/queries.h"
#include "ir/rewrite.h"
#include "passes/legalize/expand_ops.h"
#include "passes/legalize/limit_written_constants.h"
#include "passes/legalize/split_buffer_copies.h"
#include "passes/legalize/wrap_signed_arithmetic.h"
#include "passes/optimize/remove_dead_code.h"
#include "passes/pointers/specialize_pointer_parameters.h"
#include "passes/safety/bound_loops.h"
#include "passes/safety/clamp_indices.h"
#include "passes/safety/clamp_texture_operands.h"
#include "passes/safety/preserve_padding.h"
#include "passes/safety/zero_workgroup_memory.h"
#include "passes/shader/adapt_varyings.h"
#include "passes/shader/emulate_demotion.h"
#include "passes/workarounds/center_position.h"
#include "passes/workarounds/continue_in_switch.h"
#include "passes/workarounds/control_flow.h"
#include "passes/workarounds/gl_rows.h"
#include "passes/workarounds/memory.h"
#include "passes/workarounds/parameters.h"
#include "passes/workarounds/report_cut_loops.h"

namespace refract::glsl {
namespace {

using namespace passes;
using namespace workarounds;

constexpr text::Syntax kSyntax = {
    .name = "GLSL",
    .reservations = ReservationOf,
    .is_identifier = IsIdentifier,
    .line_marker = "// line ",    // GLSL's #line cannot name a file.
    .has_comma_operator = false,  // WebGL does not allow it on a call that returns nothing.
};

bool IsNative(ir::Op op, const ir::Type& type) {
  if (op == ir::Op::kRem && type.of_signed()) return false;  // Undefined for a negative operand.
  if (type.bits == 64 && (op == ir::Op::kDegrees || op == ir::Op::kRadians)) return false;
  return kPolyfilledOps.Has(op) || !kSpellings[op].For(type).empty();
}

// GLSL's discard may end the invocation, which only its neighbors' derivatives can notice.
bool IfHasDerivatives(const ir::Module& module, const Options& /*options*/) {
  return ir::MayUse(module, ir::kDerivativeOps | ir::OpSet{ir::Op::kTextureSample});
}

// The report is a storage buffer, which ES 3.00 lacks.
bool IfReportsCutLoops(const ir::Module& /*module*/, const Options& options) {
  return IsOn(kGlLongLoops, options) && options.glsl_version != GlslVersion::k300Es;
}

// GLSL's signed arithmetic wraps, so it stays as it is if its workaround is off.
constexpr ir::Pass AllowingSignedWrapping(ir::Pass pass) {
  pass.needs_no &= ~ir::Properties{ir::kSignedWrapping};
  return pass;
}

constexpr auto kSteps = kernels::Join(
    // The steps for kernels leave a shader as it is.
    std::to_array<ir::Step>({
        {kRequireOneEntryPoint},

        // What WGSL promises.
        {kBoundLoops},
        {kClampIndices},
        {kClampTextureOperands},
        {kZeroWorkgroupMemory},
        {kPreservePadding},

    }),
    kernels::kLoweringStepsForText,
    std::to_array<ir::Step>({
        {text::kKeepSpecialFloats, text::IfKernelFloats</*kAreStrict=*/true>},

        // OpenGL's rules for stages.
        {kAdaptClipSpace},
        {kAdaptVaryings},
        {kCenterPosition},
        {kCenterDepth, IfOn<kGlDepthAtCenter>},
        {kAdaptDepthComparisons},
        {kEmulateDemotion, IfHasDerivatives},
        {kMaskSingleSamples},

        // OpenGL's rules for memory. From here on, every access names its buffer or its texture.
        {kPassHandlesByPointer},
        {kSpecializePointerParameters},
        {text::kRemovePointerLets},
        {kSplitBufferCopies},
        {kLayOutUniforms},
        {kComputeAwkwardConstants},
        {text::kHoistConstantTables},

        // The ops that GLSL lacks.
        {text::kOutlineExpansions<IsNative>},
        {kExpandOps<IsNative>},
        {kAddPolyfills},
        {kNarrowOperators},

        // The workarounds that must also apply to the code that the other passes add.
        {kAddIdleLoopExits, IfOn<kGlValuesAfterLoops>},
        {kLoadWholeUniformVectors, IfOn<kGlUniformLanes>},
        {kContinueAfterSwitches, IfOn<kGlContinueInSwitch>},
        {kWrapSignedArithmetic, IfOn<kGlSignedOverflow>},

        // The host interface.
        {kRemoveDeadCode},
        {text::kPassArrayLengths, IfOn<kGlArrayLengths>},
    }),
    kernels::kConnectingSteps,
    std::to_array<ir::Step>({
        {kChooseVersion},
        {kPassHiddenValues},
        {kReportCutLoops, IfReportsCutLoops},
        {ir::kPrune},
        {kAssignSlots},
        {kCombineSamplers},

        {kLimitWrittenConstants},
        {kKeepPrecision},
        {AllowingSignedWrapping(text::kNameConstants)},
    }));

constexpr ir::Properties kUnwritable = ir::kSafetyPromises | kernels::kLoweredProperties |
                                       ir::kForeignOps | ir::kPointerLets | ir::kPointerArguments |
                                       ir::kBufferCopies | ir::kUnplacedArguments |
                                       ir::kOpsToPolyfill | ir::kBoolLanes;

// ES 3.00 has no arrays of arrays, so there the inner array goes in a struct.
text::TypePlan PlanTypes(const ir::Types& types, GlslVersion version) {
  text::TypePlan plan;
  for (uint32_t index = 0; version == GlslVersion::k300Es && index < types.size(); ++index) {
    const ir::Type type = types[TypeId(index)];
    if (type.is_array() && types[type.element].is_array()) plan.wrapped[type.element] = true;
  }
  return plan;
}

std::string Write(ir::Module& module, const Options& options, SourceSet& sources) {
  text::Context context(module, kSyntax, PlanTypes(module.types, options.glsl_version),
                        options.features);
  Dialect dialect(context, VersionOf(module, options));
  const std::string program = text::PrintProgram(context, dialect, options, sources);
  return dialect.Preamble() + program;
}

}  // namespace

constexpr BackEnd kBackEnd = {
    .pipeline = {.name = "the GLSL writer", .steps = kSteps, .leaves_no = kUnwritable},
    .write = Write};

}  // namespace refract::glsl
