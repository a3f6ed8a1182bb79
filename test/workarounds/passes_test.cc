#include "passes/pointers/specialize_pointer_parameters.h"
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
#include "passes/workarounds/wrapping_loops.h"
#include "support/pass_files.h"

namespace refract::workarounds {
namespace {

void RemoveHandleParameters(ir::Module& module) {
  PassHandlesByPointer(module);
  passes::SpecializePointerParameters(module);
}

void ReportLoops(ir::Module& module) {
  ReportCutLoops(module, {.features = {Feature::kSubgroups}});
}

// Each folder is named for its row.
const test::PassFiles kPasses[] = {
    {"broadcast_halves", BroadcastHalvesAsWords},
    {"byte_swaps", DisguiseByteSwaps},
    {"cube_gradients", KeepCubeGradientsOnFace},
    {"depth_at_center", CenterDepth},
    {"depth_comparisons", CompareDepthsByGathering},
    {"equality_with_zero", AvoidEqualityWithZero},
    {"float_signs", ChangeSignsAsBits},
    {"handle_parameters", RemoveHandleParameters},
    {"long_loops", ReportLoops},
    {"matrix_parameters", PassMatricesByPointer},
    {"nested_subgroup_min_max", CollapseSubgroupMinMax},
    {"normalized_bytes", ExpandNormalizedBytes},
    {"pixel_center", CenterPosition},
    {"saturated_halves", SaturateHalvesInTwoSteps},
    {"several_returns", MergeReturns},
    {"shuffle_lanes", KeepShufflesInSubgroup},
    {"signed_leading_bit", FindLeadingBitsUnsigned},
    {"signed_overflow", AvoidSignedOverflow},
    {"uniform_addresses",
     [](ir::Module& module) {
       MakeAddressesDivergent(module, {.features = {Feature::kSubgroups}});
     }},
    {"uniform_lanes", LoadWholeUniformVectors},
    {"values_after_loops", AddIdleLoopExits},
    {"vector_min_max", ScalarizeMinMaxClamp},
    {"vector_quantization", ScalarizeQuantization},
    {"wide_switches", RenumberWideSwitches},
    {"workgroup_atomic_stores", ExchangeInsteadOfStoring},
    {"wrapping_loops", DisguiseWrappingLoops},
    {"zeros_in_divisions", HideZerosInDivisionsAndDots},
    {"zeros_in_sums", HideZerosInSumsAndProducts},
};

}  // namespace
}  // namespace refract::workarounds
