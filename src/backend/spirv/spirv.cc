#include "backend/spirv/spirv.h"

#include "backend/kernels/steps.h"
#include "backend/spirv/function_writer.h"
#include "backend/spirv/interface_writer.h"
#include "backend/spirv/limits.h"
#include "backend/spirv/passes/flatten_conditions.h"
#include "backend/spirv/passes/hint_unrolling.h"
#include "backend/spirv/passes/inline_workgroup_size.h"
#include "backend/spirv/passes/merge_tail_returns.h"
#include "backend/spirv/passes/share_resource_sizes.h"
#include "backend/spirv/passes/specialize_kept_sizes.h"
#include "backend/spirv/passes/spill_indexed_values.h"
#include "backend/spirv/passes/split_long_constants.h"
#include "backend/spirv/passes/swizzle_bgra_texels.h"
#include "backend/spirv/passes/use_device_space.h"
#include "backend/spirv/passes/use_fused_fma.h"
#include "backend/spirv/passes/use_half_conversions.h"
#include "backend/spirv/requirements.h"
#include "backend/spirv/spellings.h"
#include "ir/rewrite.h"
#include "passes/legalize/expand_ops.h"
#include "passes/legalize/flatten_workgroups.h"
#include "passes/legalize/read_uniforms_as_words.h"
#include "passes/legalize/split_buffer_copies.h"
#include "passes/optimize/fold_constants.h"
#include "passes/optimize/promote_locals.h"
#include "passes/optimize/remove_dead_code.h"
#include "passes/optimize/unroll_strided_loops.h"
#include "passes/pointers/specialize_pointer_parameters.h"
#include "passes/safety/bound_loops.h"
#include "passes/safety/clamp_indices.h"
#include "passes/safety/clamp_texture_operands.h"
#include "passes/safety/preserve_padding.h"
#include "passes/safety/zero_workgroup_memory.h"
#include "passes/shader/adapt_varyings.h"
#include "passes/shader/emulate_demotion.h"
#include "passes/shader/lower_kept_overrides.h"
#include "passes/workarounds/center_position.h"
#include "passes/workarounds/control_flow.h"
#include "passes/workarounds/disguise_byte_swaps.h"
#include "passes/workarounds/floats.h"
#include "passes/workarounds/integers.h"
#include "passes/workarounds/memory.h"
#include "passes/workarounds/parameters.h"
#include "passes/workarounds/report_cut_loops.h"
#include "passes/workarounds/scalarize.h"
#include "passes/workarounds/subgroups.h"
#include "passes/workarounds/textures.h"
#include "passes/workarounds/vulkan_rows.h"
#include "passes/workarounds/wrapping_loops.h"

namespace refract::spirv {
namespace {

using namespace kernels;
using namespace passes;
using namespace workarounds;

bool IsNative(ir::Op op, const ir::Type& type) {
  // GLSL.std.450 does not have these two for doubles.
  if (type.bits == 64 && (op == ir::Op::kDegrees || op == ir::Op::kRadians)) return false;
  return static_cast<bool>(InstructionFor(op, type));
}

bool IfSpeedsShaders(const ir::Module& module, const Options& options) {
  return options.optimization != Optimization::kNone && !kIfKernels(module, options);
}

bool IfSubgroupsStartRows(const ir::Module& module, const Options& options) {
  return IsOn(kSubgroupsInRows, options) && IfWorkgroupsUseSubgroups(module, options);
}

bool IsNativeOrDot(ir::Op op, const ir::Type& type) {
  return op == ir::Op::kDot4I8Packed || op == ir::Op::kDot4U8Packed || IsNative(op, type);
}

constexpr auto kSteps = kernels::Join(
    // The checks and guards come first, then the steps for kernels, and then Vulkan's own rules.
    std::to_array<ir::Step>({
        {kAssignDescriptors},

        // What WGSL promises.
        {kBoundLoops},
        {kClampIndices},
        {kClampTextureOperands},
        {kZeroWorkgroupMemory},
        {kPreservePadding},

        // The guards above use the overrides too.
        {kNumberOverrides, IfKeptOverrides},
        {kExpandOverrideExpressions, IfKeptOverrides},
        {kSpecializeKeptSizes, IfKeptOverrides},

        // What OpenCL C has and Vulkan lacks.
        {kUseFusedFma, ir::IfFeature<Feature::kFusedFma>},
        {kUseHalfConversions, IfHalvesConvertExactly},
    }),
    kernels::kLoweringSteps,
    std::to_array<ir::Step>({
        {kWidenDivisionRange},

        // The workarounds whose output later passes must still lower.
        {kDisguiseByteSwaps, IfOn<kByteSwaps>},
        {kDisguiseWrappingLoops, IfOn<kWrappingLoops>},
        {kPassHandlesByPointer, IfOn<kHandleParameters>},
        {kCenterPosition, IfOn<kPixelCenter>},
        {kCenterDepth, IfOn<kDepthAtCenter>},
        {kKeepCubeGradientsOnFace, IfOn<kCubeGradients>},
        {kCompareDepthsByGathering, IfOn<kDepthComparisons>},
        {kExpandNormalizedBytes, IfOn<kNormalizedBytes>},
        {kSaturateHalvesInTwoSteps, IfOn<kSaturatedHalves>},

        // This follows kDisguiseWrappingLoops, which marks the loops that must stay rolled.
        {kUnrollStridedLoops, IfSpeedsKernels<kStridedLoops>},

        // Vulkan's rules for memory.
        {kSpecializePointerParameters},
        {kSplitLongConstants},
        {kSplitBufferCopies},
        {kReadUniformsAsWords},
        {kSpillIndexedValues},

        // Vulkan's rules for stages.
        {kFlattenWorkgroups, IfSubgroupsStartRows},
        {kInlineWorkgroupSize},
        {kAdaptVaryings},
        {kSwizzleBgraTexels},
        {kEmulateDemotion, ir::IfFeature<Feature::kDemote, false>},
        // This follows kEmulateDemotion, which guards the stores to the storage space.
        {kUseDeviceSpace},

        // Forms from which drivers make shorter code.
        {kFlattenConditions, IfSpeedsShaders},
        {kShareResourceSizes, IfSpeedsShaders},
        {kMergeTailReturns, IfSpeedsShaders},
        {kHintUnrolling},

        {kExpandOps<IsNative>, ir::IfFeature<Feature::kIntegerDot, false>},
        {kExpandOps<IsNativeOrDot>, ir::IfFeature<Feature::kIntegerDot>},

        // The workarounds that must also apply to the code that the other passes add.
        {kPassMatricesByPointer, IfOn<kMatrixParameters>},
        {kLoadWholeUniformVectors, IfOn<kUniformLanes>},
        {kExchangeInsteadOfStoring, IfOn<kWorkgroupAtomicStores>},
        {kKeepShufflesInSubgroup, IfOn<kShuffleLanes>},
        {kCollapseSubgroupMinMax, IfOn<kNestedSubgroupMinMax>},
        {kBroadcastHalvesAsWords, IfOn<kBroadcastHalves>},
        {kRenumberWideSwitches, IfOn<kWideSwitches>},
        {kAddIdleLoopExits, IfOn<kValuesAfterLoops>},
        {kMergeReturns, IfOn<kSeveralReturns>},
        {kAvoidSignedOverflow, IfOn<kSignedOverflow>},
        {kFindLeadingBitsUnsigned, IfOn<kSignedLeadingBit>},
        {kAvoidEqualityWithZero, IfOn<kEqualityWithZero>},
        {kScalarizeMinMaxClamp, IfOn<kVectorMinMax>},
        {kScalarizeQuantization, IfOn<kVectorQuantization>},
        {kHideRoundedHalves, IfOn<kHalfRoundTrips>},
        {kChangeSignsAsBits, IfOn<kFloatSigns>},
        {kMakeAddressesDivergent, IfOn<kUniformAddresses>},
        {kHideZerosInSumsAndProducts, IfOn<kZerosInSums>},
        {kHideZerosInDivisionsAndDots, IfOn<kZerosInDivisions>},
        {kReportCutLoops, IfOn<kLongLoops>},
    }));

constexpr ir::Properties kUnwritable =
    ir::kSafetyPromises | ir::kForeignOps | ir::kSignedWrapping | ir::kPointerArguments |
    ir::kBufferCopies | ir::kIndexedValues | ir::kWorkgroupSizeQueries | ir::kVectorExtremes |
    ir::kEqualities | ir::kUnplacedArguments | kLoweredProperties;

std::string Write(ir::Module& module, const Options& options, SourceSet& sources) {
  if (module.entry_points.empty()) {
    Refuse(DiagnosticCode::kMissingEntryPoint, {},
           "the source has no entry point, and a Vulkan module needs one");
  }
  Binary binary(options.vulkan.value());
  if (module.interface.features.Has(Feature::kSubgroupMatrix)) {
    binary.Require(kCooperativeMatrix);
    binary.Require(spv::CapabilityVulkanMemoryModel);
  }
  Declarations declarations(module, binary, options.features);
  if (IsOn(kNullVectors, options)) declarations.AvoidNullVectors();
  FunctionWriter writer(module, binary, declarations, options.source_lines ? &sources : nullptr);
  if (!options.strip) writer.EmbedSources();
  if (options.optimization == Optimization::kFull) writer.RuleOutSignedOverflow();
  for (const ir::FunctionId function : module.functions) writer.Write(function);
  // Reflection lists a resource that a shader only names, as in `_ = &data`, so the module does
  // too.
  for (const ir::GlobalId id : module.globals) {
    if (module[id].binding && !kIfKernels(module, options)) declarations.Global(id);
  }
  CheckModuleLimits(module, declarations.built_ins().size());
  WriteInterface(module, writer.shared_memory(), binary, declarations);
  for (const Feature feature : declarations.required_features().List()) {
    module.interface.features.Add(feature);
  }
  module.interface.vulkan = DescribeRequirements(module, binary);
  return binary.Finish();
}

}  // namespace

constexpr BackEnd kBackEnd = {
    .pipeline = {.name = "the SPIR-V writer", .steps = kSteps, .leaves_no = kUnwritable},
    .write = Write};

}  // namespace refract::spirv
