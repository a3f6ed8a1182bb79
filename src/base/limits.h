// Every limit that Refract sets on what it reads. They keep recursion shallow and work bounded for
// any input. Messages and tests take their numbers from here, and tools/check_limits checks that
// docs/limits.md, which says what each limit counts, gives each one once and correctly.
//
// A limit that a target's specification sets stays with that target, as in backend/spirv/limits.h.
// A number that only tunes the output, and refuses nothing, stays where it is used.
#pragma once

#include <cstdint>

namespace refract {

// test/api/wgsl_limits_test.cc checks that the deepest programs within these fit a small stack.
namespace wgsl_limits {

inline constexpr uint32_t kMaxSourceBytes = 8 << 20;
inline constexpr uint32_t kMaxNameBytes = 1024;
// Blocks, `else if` clauses, brackets and unary operators count together, because the parser
// recurses for all of them on one stack.
inline constexpr uint32_t kMaxNesting = 255;
inline constexpr uint32_t kMaxExpressionDepth = 512;  // Includes the blocks around the expression.
inline constexpr uint32_t kMaxTypeDepth = 255;
inline constexpr uint32_t kMaxParameters = 255;
inline constexpr uint32_t kMaxMembers = 16'383;
inline constexpr uint32_t kMaxCaseSelectors = 16'383;

// Totals over a module.
inline constexpr uint32_t kMaxConvertedElements = 2'000'000;
// The module keeps every intermediate constant, and one product of matrices makes over a hundred.
inline constexpr uint32_t kMaxConstants = 4'000'000;
inline constexpr uint32_t kMaxUniformityMerges = 5'000'000;
inline constexpr uint32_t kMaxEntryPointUses = 500'000;

// The values of one call of `print`, and of one call of `assert`.
inline constexpr uint64_t kMaxPrintedNumbers = 256;
inline constexpr uint64_t kMaxAssertedNumbers = 16;

inline constexpr uint32_t kMaxBindingArrayElements = 1'048'576;
// Where the target cannot index a binding array, a run-time index takes a case for each element.
inline constexpr uint32_t kMaxSwitchedElements = 256;
inline constexpr uint32_t kMaxBindingArrayCases = 65'536;  // In the whole module.

}  // namespace wgsl_limits

namespace spirv_limits {

inline constexpr uint32_t kMaxModuleBytes = 32 << 20;
inline constexpr uint32_t kMaxIds = 4'194'303;  // The most that the specification asks for.
inline constexpr uint32_t kMaxNameBytes = 1024;
inline constexpr uint32_t kMaxTypeDepth = 255;
// Branches, loops and calls count together, because the reader recurses for all of them.
inline constexpr uint32_t kMaxNesting = 1000;
inline constexpr uint32_t kMaxDescriptors = 1024;  // In one array.
// A function is read once for each set of resources that it is given, and a block once for each
// way into it that structured control flow lacks.
inline constexpr uint32_t kMaxSteps = 8'000'000;

}  // namespace spirv_limits

// These apply to one unit of OpenCL C or MSL.
namespace clang_limits {

// The preprocessor.
inline constexpr uint64_t kMaxSourceBytes = 64 << 20;  // A file counts at each inclusion.
inline constexpr uint64_t kMaxIncludes = 32'768;
inline constexpr uint64_t kMaxIncludeDepth = 128;
inline constexpr uint64_t kMaxWordBytes = 512 << 10;
inline constexpr uint64_t kMaxMacroTokens = 1 << 22;
inline constexpr uint64_t kMaxMacroArgumentDepth = 256;
inline constexpr uint64_t kMaxConditionTokens = 32'768;
// Past either of these numbers of tokens, the preprocessor runs ahead of the parser.
inline constexpr uint64_t kLongExpansion = 1024;
inline constexpr uint64_t kLongSource = 1 << 18;

// The parser.
inline constexpr uint64_t kMaxTokens = 1 << 22;
inline constexpr uint64_t kMaxSyntaxBytes = 512 << 20;
inline constexpr uint64_t kMaxNumberBytes = 4096;
inline constexpr uint64_t kMaxBracketDepth = 2048;
inline constexpr uint64_t kMaxStatementDepth = 1024;
inline constexpr uint64_t kMaxExpressionDepth = 8192;
inline constexpr uint64_t kMaxChoiceDepth = 16;
inline constexpr uint64_t kMaxTypeDepth = 1024;
inline constexpr uint64_t kMaxTypeParts = 1 << 18;
inline constexpr uint64_t kMaxDesignatedElements = 1 << 20;
inline constexpr uint64_t kMaxCandidates = 1 << 22;

// Lowering.
inline constexpr uint64_t kMaxLinkedStructs = 1024;
inline constexpr uint64_t kMaxAddressChain = 1024;
inline constexpr uint64_t kMaxCaseRange = 1024;
inline constexpr uint64_t kMaxSwitchValues = 16'383;  // The most cases that SPIR-V allows.
// The work for a label or a goto grows with its depth, and each backward goto can add a level.
inline constexpr uint64_t kMaxGotoDepth = 2048;
inline constexpr uint64_t kMaxImageCallDepth = 1024;
inline constexpr uint64_t kMaxImageCopies = 256;  // Per function.

// These are last resorts. Another limit is reached first, unless a source combines several kinds of
// deep nesting.
inline constexpr uint64_t kMaxStackBytes = 128 << 20;
inline constexpr uint64_t kMaxLoweringDepth = 32'768;

// Messages.
inline constexpr uint64_t kMaxErrors = 20;
inline constexpr uint64_t kMaxWarnings = 100;
inline constexpr uint64_t kMaxNotes = 64;  // Per error or warning.

}  // namespace clang_limits

// These apply to every language.
namespace limits {

// The IR holds sizes and offsets in 32 bits.
inline constexpr uint64_t kMaxTypeBytes = 0xFFFF'FFFF;
inline constexpr uint64_t kMaxProgramDataBytes = 0x7FFF'FFFF;
// A short declaration can describe gigabytes of initial values, which are written out byte by byte.
inline constexpr uint64_t kMaxInitialBytes = 16 << 20;

// What a short source can multiply in the passes and the writers.
inline constexpr uint64_t kMaxParts = 500'000;
inline constexpr uint64_t kMaxCopiedInstructions = 2'000'000;
inline constexpr uint64_t kMaxAddedArguments = 2'000'000;
inline constexpr uint64_t kMaxExpandedInstructions = 4'000'000;
inline constexpr uint64_t kMaxWrittenElements = 4'000'000;
// As words, a table takes all its size in our memory, however little of it the source gives.
inline constexpr uint64_t kMaxWordTableBytes = 4 << 20;
inline constexpr uint64_t kMaxCodeBytes = 64 << 20;

// Raw pointers.
inline constexpr uint64_t kMaxPointerSteps = 16'000'000;
// Each root that a pointer may point into nests one more branch, and SPIR-V limits nesting.
inline constexpr uint64_t kMaxPointerRoots = 512;

// Messages.
inline constexpr uint64_t kMaxErrors = 50;
inline constexpr uint64_t kMaxMessages = 1000;
// Each diagnostic has its own copy of its source line, and a minified shader is one long line.
inline constexpr uint64_t kMaxQuotedBytes = 16 << 20;

}  // namespace limits

// These apply to the files and values that the command reads.
namespace command_limits {

inline constexpr uint64_t kMaxFileBytes = 256 << 20;    // Far more than any front end accepts.
inline constexpr uint64_t kMaxStreamBytes = 128 << 20;  // A pipe or a device may never end.
inline constexpr uint32_t kMaxListValues = 1 << 24;
inline constexpr int kMaxListNesting = 32;
inline constexpr uint32_t kMaxPictureSide = 16'384;
inline constexpr uint32_t kMaxTextureSide = 65'536;
inline constexpr uint32_t kMaxSamples = 64;

}  // namespace command_limits

}  // namespace refract
