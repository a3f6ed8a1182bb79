#include "backend/glsl/spellings.h"

#include "backend/text/common_spellings.h"

namespace refract::glsl {

using enum ir::Op;
using namespace text::spellings;
using text::kLacking;

constexpr std::span<const text::Spelling> kGroups[] = {kOperators, kMatrixOperators,
                                                       kCommonFunctions, kGraphicsFunctions};

// Some of GLSL's functions are left out on purpose. Its mod rounds down, its smoothstep and its
// integer clamp are undefined if the bounds are reversed, and its bit fields are undefined past the
// end of a word. On ES, the functions that pack four bytes work in medium precision.
constexpr ir::OpTable<text::Spelling> kSpellings = Join<kGroups>({
    // Operators. The dialect has other spellings for comparisons of vectors.
    {kRem, kLacking, "%"},
    // Maths.
    {kAbs, "abs", kLacking},
    {kSign, "sign"},
    {kMin, "min"},
    {kMax, "max"},
    {kRoundEven, "roundEven"},
    {kFract, "fract"},
    {kMix, "mix"},
    {kInverseSqrt, "inversesqrt"},
    {kDegrees, "degrees"},
    {kRadians, "radians"},
    {kAtan2, "atan"},
    {kAsinh, "asinh"},
    {kAcosh, "acosh"},
    {kAtanh, "atanh"},
    // ES 3.00 lacks these, so there AddPolyfills replaces them.
    {kLdexp, "ldexp"},
    {kReverseBits, "bitfieldReverse"},
    // Vectors.
    {kFaceForward, "faceforward"},
    // Packing.
    {kPack2x16Snorm, "packSnorm2x16"},
    {kPack2x16Unorm, "packUnorm2x16"},
    {kPack2x16Float, "packHalf2x16"},
    {kUnpack2x16Snorm, "unpackSnorm2x16"},
    {kUnpack2x16Unorm, "unpackUnorm2x16"},
    {kUnpack2x16Float, "unpackHalf2x16"},
    // Atomics.
    {kAtomicAdd, "atomicAdd"},
    {kAtomicMin, "atomicMin"},
    {kAtomicMax, "atomicMax"},
    {kAtomicAnd, "atomicAnd"},
    {kAtomicOr, "atomicOr"},
    {kAtomicXor, "atomicXor"},
    {kAtomicExchange, "atomicExchange"},
    {kAtomicCompareExchange, "atomicCompSwap"},
    // Built-in inputs. PassHiddenValues adds the first instance to gl_InstanceID.
    {kGlobalId, "gl_GlobalInvocationID"},
    {kLocalId, "gl_LocalInvocationID"},
    {kLocalIndex, "gl_LocalInvocationIndex"},
    {kWorkgroupId, "gl_WorkGroupID"},
    {kWorkgroupCount, "gl_NumWorkGroups"},
    {kWorkgroupSize, "gl_WorkGroupSize"},
    {kVertexIndex, "uint(gl_VertexID)"},
    {kInstanceIndex, "uint(gl_InstanceID)"},
    {kFragmentPosition, "gl_FragCoord"},
    {kFrontFacing, "gl_FrontFacing"},
    {kSampleIndex, "uint(gl_SampleID)"},
    {kSampleMask, "uint(gl_SampleMaskIn[0])"},
    {kPrimitiveIndex, "uint(gl_PrimitiveID)"},
    {kPointCoordinates, "gl_PointCoord"},
    // Derivatives. The dialect spells the coarse and the fine ones.
    {kDpdx, "dFdx"},
    {kDpdy, "dFdy"},
    {kFwidth, "fwidth"},
});

}  // namespace refract::glsl
