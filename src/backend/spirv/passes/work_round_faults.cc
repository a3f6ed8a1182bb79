#include "backend/spirv/passes/work_round_faults.h"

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

using namespace workarounds;

void WorkRoundEarly(ir::Module& module, const Options& options) {
  if (IsOn(kByteSwaps, options)) DisguiseByteSwaps(module);
  if (IsOn(kWrappingLoops, options)) DisguiseWrappingLoops(module);
  if (IsOn(kHandleParameters, options)) PassHandlesByPointer(module);
  if (IsOn(kPixelCenter, options)) CenterPosition(module);
  if (IsOn(kDepthAtCenter, options)) CenterDepth(module);
  if (IsOn(kCubeGradients, options)) KeepCubeGradientsOnFace(module);
  if (IsOn(kDepthComparisons, options)) CompareDepthsByGathering(module);
  if (IsOn(kNormalizedBytes, options)) ExpandNormalizedBytes(module);
  if (IsOn(kSaturatedHalves, options)) SaturateHalvesInTwoSteps(module);
}

void WorkRoundLate(ir::Module& module, const Options& options) {
  if (IsOn(kMatrixParameters, options)) PassMatricesByPointer(module);
  if (IsOn(kUniformLanes, options)) LoadWholeUniformVectors(module);
  if (IsOn(kWorkgroupAtomicStores, options)) ExchangeInsteadOfStoring(module);
  if (IsOn(kShuffleLanes, options)) KeepShufflesInSubgroup(module);
  if (IsOn(kNestedSubgroupMinMax, options)) CollapseSubgroupMinMax(module);
  if (IsOn(kBroadcastHalves, options)) BroadcastHalvesAsWords(module);
  if (IsOn(kWideSwitches, options)) RenumberWideSwitches(module);
  if (IsOn(kValuesAfterLoops, options)) AddIdleLoopExits(module);
  if (IsOn(kSeveralReturns, options)) MergeReturns(module);
  if (IsOn(kSignedOverflow, options)) AvoidSignedOverflow(module);
  if (IsOn(kSignedLeadingBit, options)) FindLeadingBitsUnsigned(module);
  if (IsOn(kEqualityWithZero, options)) AvoidEqualityWithZero(module);
  if (IsOn(kVectorMinMax, options)) ScalarizeMinMaxClamp(module);
  if (IsOn(kVectorQuantization, options)) ScalarizeQuantization(module);
  if (IsOn(kFloatSigns, options)) ChangeSignsAsBits(module);
  if (IsOn(kUniformAddresses, options)) MakeAddressesDivergent(module, options.features);
  if (IsOn(kZerosInSums, options)) HideZerosInSumsAndProducts(module);
  if (IsOn(kZerosInDivisions, options)) HideZerosInDivisionsAndDots(module);
  if (IsOn(kLongLoops, options)) ReportCutLoops(module, options);
}

}  // namespace refract::spirv
