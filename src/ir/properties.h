// The things that a module may still contain, and that some pass or writer cannot take. The passes'
// contracts (see pass.h) are written in these terms.
#pragma once

#include <string_view>

#include "ir/module.h"

namespace refract::ir {

// Each name is also in the table in properties.cc, which says what it means.
enum Property : Properties {
  // Any front end may leave these.
  kUnpruned = 1ULL << 0,
  kOverrides = 1ULL << 1,
  kCheckedLoops = 1ULL << 2,
  kCheckedIndices = 1ULL << 3,
  kCheckedTexels = 1ULL << 4,
  kZeroedMemory = 1ULL << 5,
  kPaddedStores = 1ULL << 6,
  kForeignOps = 1ULL << 7,
  kSignedWrapping = 1ULL << 8,
  kPointerLets = 1ULL << 9,
  kPointerArguments = 1ULL << 10,
  kBufferCopies = 1ULL << 11,
  kIndexedValues = 1ULL << 12,
  kIndexedConstants = 1ULL << 13,
  kArrayLengths = 1ULL << 14,
  kStoredMatrices = 1ULL << 15,
  kStoredBools = 1ULL << 16,
  kWorkgroupSizeQueries = 1ULL << 17,
  kVectorExtremes = 1ULL << 18,
  kEqualities = 1ULL << 19,
  kUnplacedArguments = 1ULL << 20,
  kLooseValues = 1ULL << 21,
  kBoolLanes = 1ULL << 22,
  kOpsToPolyfill = 1ULL << 23,

  // Only kernels have these.
  kKernels = 1ULL << 32,
  kKernelParameters = 1ULL << 33,
  kLaunchQueries = 1ULL << 34,
  kUnwrittenVariables = 1ULL << 35,
  kProgramVariables = 1ULL << 36,
  kHiddenBuffers = 1ULL << 37,
  kFormatQueries = 1ULL << 38,
  kRawPointers = 1ULL << 39,
  kGenericPointers = 1ULL << 40,
  kPrivateAtomics = 1ULL << 41,
  kSequentialOrder = 1ULL << 42,
  kScopedBarriers = 1ULL << 43,
  kWideVectors = 1ULL << 44,
  kNarrowIntegers = 1ULL << 45,
  kWideIntegers = 1ULL << 46,
  kUnsaturatedWrites = 1ULL << 47,
  kMemoryParameters = 1ULL << 48,
  kLaunchTimeSizes = 1ULL << 49,
  kLargeTables = 1ULL << 50,

  // Only passes add these. They mark what a pass has done that an earlier one must not meet.
  kPartOfProgram = 1ULL << 58,
  kDescribedInterface = 1ULL << 59,
  kSplitVectors = 1ULL << 60,
  kIntrinsics = 1ULL << 61,
  kFlatWorkgroups = 1ULL << 62,
};

inline constexpr Properties kShaderProperties = kKernels - 1;
inline constexpr Properties kSpirvProperties = kShaderProperties | kScopedBarriers;
inline constexpr Properties kSourceProperties = kPartOfProgram - 1;
// What neither the front end for WGSL nor that for SPIR-V leaves.
inline constexpr Properties kKernelProperties = kSourceProperties & ~kSpirvProperties;
// What can be left once the passes that all targets share have run.
inline constexpr Properties kBackEndProperties =
    kPartOfProgram | kDescribedInterface |
    (kSourceProperties & ~(kUnpruned | kUnwrittenVariables | kProgramVariables | kHiddenBuffers |
                           kFormatQueries | kUnsaturatedWrites));

// What WGSL promises, and no target does by itself.
inline constexpr Properties kSafetyPromises =
    kCheckedLoops | kCheckedIndices | kCheckedTexels | kZeroedMemory | kPaddedStores;

// Describes the first of the properties in words, such as "overrides".
std::string_view Describe(Properties properties);

// Returns the properties that show in the module's instructions and globals. Some, such as
// kForeignOps, depend on the target or on the module's history, and never show.
Properties FindProperties(const Module& module);

}  // namespace refract::ir
