#include "ir/properties.h"

#include <algorithm>
#include <array>

#include "ir/op_table.h"
#include "ir/subgroup_matrix.h"

namespace refract::ir {
namespace {

// A property shows in an instruction that is one of `ops`, and has one of `flags` if any are given.
struct Row {
  Property property;
  std::string_view meaning;
  OpSet ops;
  Flags flags = Flags::kNone;
};

constexpr Flags kScopeFlags = Flags::kWorkgroupScope | Flags::kDeviceScope;

constexpr auto kRows = std::to_array<Row>({
    {kUnpruned, "unused functions, or callers before their callees"},
    {kOverrides, "overrides"},
    {kCheckedLoops, "loops that must be made to end", {Op::kLoop}, Flags::kChecked},
    {kCheckedIndices, "indices to clamp", kMatrixTransfers | OpSet{Op::kAccess, Op::kExtract},
     Flags::kChecked},
    {kCheckedTexels, "texels to clamp", kTextureOps, Flags::kChecked | Flags::kClampToEdge},
    {kZeroedMemory, "workgroup memory to zero"},
    {kPaddedStores, "stores that must keep padding", {Op::kStore}, Flags::kKeepPadding},
    {kForeignOps, "ops that the target may lack"},
    {kSignedWrapping, "signed arithmetic that wraps"},
    {kPointerLets, "lets that name pointers"},
    {kPointerArguments, "pointer arguments that are not whole variables"},
    {kBufferCopies, "copies of whole structs or arrays in buffers"},
    {kIndexedValues, "values that are indexed at run time"},
    {kIndexedConstants, "constant arrays that are indexed at run time"},
    {kArrayLengths, "queries of an array's length", {Op::kArrayLength}},
    {kStoredMatrices, "matrices in constant or workgroup memory"},
    {kStoredBools, "bools in memory"},
    {kWorkgroupSizeQueries, "queries of the workgroup size", {Op::kWorkgroupSize}},
    {kVectorExtremes, "minima and maxima of vectors"},
    {kEqualities, "tests of integers for equality"},
    {kUnplacedArguments, "arguments that have no slot"},
    {kLooseValues, "value arguments that are in no block"},
    {kBoolLanes, "single lanes of bool vectors, and conversions of bools"},
    {kOpsToPolyfill, "ops that the target has only in another form"},
    {kKernels, "kernels"},
    {kKernelParameters, "kernels' parameters"},
    {kLaunchQueries, "ids that include the global offset", {Op::kOffsetGlobalId}},
    {kUnwrittenVariables, "program-scope variables that are never written"},
    {kProgramVariables, "program-scope variables"},
    {kHiddenBuffers, "hidden buffers that are still globals"},
    {kFormatQueries, "queries of an image's format", {Op::kTextureFormat}},
    {kRawPointers, "raw pointers and unions", {Op::kOffset}},
    {kGenericPointers, "generic pointers"},
    {kPrivateAtomics, "atomics on private memory"},
    {kSequentialOrder, "sequential consistency", kAtomicOps | OpSet{Op::kFence},
     Flags::kSequential},
    {kScopedBarriers, "barriers with a scope", {Op::kBarrier, Op::kSubgroupBarrier}, kScopeFlags},
    {kWideVectors, "vectors of 8 or 16 lanes"},
    {kNarrowIntegers, "8- and 16-bit integers"},
    {kWideIntegers, "64-bit integers"},
    {kUnsaturatedWrites, "integers that may not fit an image's channels"},
    {kMemoryParameters, "kernels' buffer and image parameters"},
    {kLaunchTimeSizes, "workgroup sizes that are chosen at launch"},
    {kLargeTables, "tables that belong in a buffer"},
    {kPartOfProgram, "only some of the program's entry points"},
    {kDescribedInterface, "an interface that is already described"},
    {kSplitVectors, "wide vectors that have become arrays"},
    {kIntrinsics, "calls to the target's own functions"},
    {kFlatWorkgroups, "workgroups that are launched as one row"},
});

Properties OfInst(const Module& module, const Function& function, InstId id) {
  const Inst inst = function[id];
  const Type type = module.types[inst.type];
  Properties found = 0;
  for (const Row& row : kRows) {
    const bool has_flags = row.flags == Flags::kNone || Has(inst.flags, row.flags);
    if (row.ops.Has(inst.op) && has_flags) found |= row.property;
  }
  for (const Value operand : function.operands(id)) {
    if (module.IsSymbolic(operand)) found |= kOverrides;
  }
  if (type.lanes() > 4) found |= kWideVectors;
  if (type.is_pointer() && type.space == Space::kGeneric) found |= kGenericPointers;
  if (type.is_pointer() && inst.op == Op::kLet) found |= kPointerLets;
  if (inst.op == Op::kExtract && !module.IsKnown(function.operand(id, 1))) {
    const Value composite = function.operand(id, 0);
    const Type indexed = module.types[module.TypeOf(function, composite)];
    if (!indexed.is_vector()) found |= kIndexedValues;
    if (indexed.is_array() && composite.constant()) found |= kIndexedConstants;
  }
  return found;
}

}  // namespace

std::string_view Describe(Properties properties) {
  const auto row =
      std::ranges::find_if(kRows, [&](const Row& r) { return (r.property & properties) != 0; });
  REFRACT_CHECK(row != kRows.end());
  return row->meaning;
}

Properties FindProperties(const Module& module) {
  Properties found = 0;
  for (const GlobalId id : module.globals)
    found |= module[id].zeroed ? kZeroedMemory : Properties();
  for (const FunctionId id : module.functions) {
    for (const InstId inst : module[id].AllInsts()) found |= OfInst(module, module[id], inst);
  }
  return found;
}

}  // namespace refract::ir
