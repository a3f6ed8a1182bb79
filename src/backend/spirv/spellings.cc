#include "backend/spirv/spellings.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <optional>

namespace refract::spirv {
namespace {

using enum ir::Op;
using enum spv::Op;
using enum spv::BuiltIn;

constexpr spv::Op kLacking = OpNop;

constexpr Instruction Of(spv::Op op) { return {static_cast<uint16_t>(op), false}; }
constexpr Instruction Of(GLSLstd450 op) { return {static_cast<uint16_t>(op), true}; }

// A row gives one instruction for all types, or one for each kind of scalar.
struct Spelling {
  constexpr Spelling() = default;
  constexpr Spelling(ir::Op spelled, auto any) : Spelling(spelled, any, any, any, any) {}
  constexpr Spelling(ir::Op spelled, auto on_floats, auto on_integers)
      : Spelling(spelled, on_floats, on_integers, on_integers) {}
  template <typename Bools = spv::Op>
  constexpr Spelling(ir::Op spelled, auto on_floats, auto on_signed, auto on_unsigned,
                     Bools on_bools = kLacking)
      : op(spelled),
        floats(Of(on_floats)),
        signed_integers(Of(on_signed)),
        unsigned_integers(Of(on_unsigned)),
        bools(Of(on_bools)) {}

  ir::Op op{};
  Instruction floats, signed_integers, unsigned_integers, bools;
};

// Some instructions are left out on purpose. Vulkan leaves a remainder undefined if an operand is
// negative, and an integer clamp or a smoothstep if the bounds are reversed.
constexpr ir::OpTable<Spelling> kSpellings = {
    // Operators.
    {kAdd, OpFAdd, OpIAdd},
    {kSub, OpFSub, OpISub},
    {kMul, OpFMul, OpIMul},
    {kNeg, OpFNegate, OpSNegate},
    {kAddNoWrap, OpFAdd, OpIAdd},
    {kSubNoWrap, OpFSub, OpISub},
    {kMulNoWrap, OpFMul, OpIMul},
    {kNegNoWrap, OpFNegate, OpSNegate},
    {kDiv, OpFDiv, OpSDiv, OpUDiv},
    {kRem, OpFRem, kLacking, OpUMod},
    {kAnd, kLacking, OpBitwiseAnd, OpBitwiseAnd, OpLogicalAnd},
    {kOr, kLacking, OpBitwiseOr, OpBitwiseOr, OpLogicalOr},
    {kXor, kLacking, OpBitwiseXor, OpBitwiseXor, OpLogicalNotEqual},
    {kNot, kLacking, OpNot, OpNot, OpLogicalNot},
    {kShl, OpShiftLeftLogical},
    {kShr, kLacking, OpShiftRightArithmetic, OpShiftRightLogical},
    {kEq, OpFOrdEqual, OpIEqual, OpIEqual, OpLogicalEqual},
    {kNe, OpFUnordNotEqual, OpINotEqual, OpINotEqual, OpLogicalNotEqual},
    {kLt, OpFOrdLessThan, OpSLessThan, OpULessThan},
    {kLe, OpFOrdLessThanEqual, OpSLessThanEqual, OpULessThanEqual},
    {kGt, OpFOrdGreaterThan, OpSGreaterThan, OpUGreaterThan},
    {kGe, OpFOrdGreaterThanEqual, OpSGreaterThanEqual, OpUGreaterThanEqual},

    // Bits.
    {kCountOneBits, OpBitCount},
    {kFirstLeadingBit, kLacking, GLSLstd450FindSMsb, GLSLstd450FindUMsb},
    {kFirstTrailingBit, GLSLstd450FindILsb},
    {kReverseBits, OpBitReverse},

    // Maths.
    {kAbs, GLSLstd450FAbs, GLSLstd450SAbs, kLacking},
    {kSign, GLSLstd450FSign, GLSLstd450SSign, kLacking},
    {kMin, GLSLstd450FMin, GLSLstd450SMin, GLSLstd450UMin},
    {kMax, GLSLstd450FMax, GLSLstd450SMax, GLSLstd450UMax},
    {kClamp, GLSLstd450NClamp, kLacking},
    {kMinNumber, GLSLstd450NMin},
    {kMaxNumber, GLSLstd450NMax},
    {kIsNan, OpIsNan},
    {kIsInf, OpIsInf},
    {kFloor, GLSLstd450Floor},
    {kCeil, GLSLstd450Ceil},
    {kTrunc, GLSLstd450Trunc},
    {kRoundEven, GLSLstd450RoundEven},
    {kFract, GLSLstd450Fract},
    {kFma, GLSLstd450Fma},
    {kMix, GLSLstd450FMix},
    {kStep, GLSLstd450Step},
    {kSqrt, GLSLstd450Sqrt},
    {kInverseSqrt, GLSLstd450InverseSqrt},
    {kDegrees, GLSLstd450Degrees},
    {kRadians, GLSLstd450Radians},
    {kLdexp, GLSLstd450Ldexp},
    {kQuantizeToF16, OpQuantizeToF16},
    {kExp, GLSLstd450Exp},
    {kExp2, GLSLstd450Exp2},
    {kLog, GLSLstd450Log},
    {kLog2, GLSLstd450Log2},
    {kPow, GLSLstd450Pow},
    {kSin, GLSLstd450Sin},
    {kCos, GLSLstd450Cos},
    {kTan, GLSLstd450Tan},
    {kAsin, GLSLstd450Asin},
    {kAcos, GLSLstd450Acos},
    {kAtan, GLSLstd450Atan},
    {kAtan2, GLSLstd450Atan2},
    {kSinh, GLSLstd450Sinh},
    {kCosh, GLSLstd450Cosh},
    {kTanh, GLSLstd450Tanh},
    {kAsinh, GLSLstd450Asinh},
    {kAcosh, GLSLstd450Acosh},
    {kAtanh, GLSLstd450Atanh},

    // Vectors and matrices.
    {kAll, OpAll},
    {kAny, OpAny},
    {kDot, OpDot, kLacking},
    {kCross, GLSLstd450Cross},
    {kLength, GLSLstd450Length},
    {kDistance, GLSLstd450Distance},
    {kNormalize, GLSLstd450Normalize},
    {kFaceForward, GLSLstd450FaceForward},
    {kReflect, GLSLstd450Reflect},
    {kRefract, GLSLstd450Refract},
    {kMatrixScale, OpMatrixTimesScalar},
    {kMatrixTimesVector, OpMatrixTimesVector},
    {kVectorTimesMatrix, OpVectorTimesMatrix},
    {kMatrixTimesMatrix, OpMatrixTimesMatrix},
    {kTranspose, OpTranspose},
    {kDeterminant, GLSLstd450Determinant},

    // Packing.
    {kPack4x8Snorm, GLSLstd450PackSnorm4x8},
    {kPack4x8Unorm, GLSLstd450PackUnorm4x8},
    {kPack2x16Snorm, GLSLstd450PackSnorm2x16},
    {kPack2x16Unorm, GLSLstd450PackUnorm2x16},
    {kPack2x16Float, GLSLstd450PackHalf2x16},
    {kUnpack4x8Snorm, GLSLstd450UnpackSnorm4x8},
    {kUnpack4x8Unorm, GLSLstd450UnpackUnorm4x8},
    {kUnpack2x16Snorm, GLSLstd450UnpackSnorm2x16},
    {kUnpack2x16Unorm, GLSLstd450UnpackUnorm2x16},
    {kUnpack2x16Float, GLSLstd450UnpackHalf2x16},

    // Atomics and barriers.
    {kAtomicLoad, OpAtomicLoad},
    {kAtomicStore, OpAtomicStore},
    {kAtomicAdd, OpAtomicIAdd},
    {kAtomicSub, OpAtomicISub},
    {kAtomicMin, kLacking, OpAtomicSMin, OpAtomicUMin},
    {kAtomicMax, kLacking, OpAtomicSMax, OpAtomicUMax},
    {kAtomicAnd, OpAtomicAnd},
    {kAtomicOr, OpAtomicOr},
    {kAtomicXor, OpAtomicXor},
    {kAtomicExchange, OpAtomicExchange},
    {kAtomicCompareExchange, OpAtomicCompareExchange},
    {kBarrier, OpControlBarrier},
    {kSubgroupBarrier, OpControlBarrier},
    {kFence, OpMemoryBarrier},

    // Subgroups and quads.
    {kSubgroupElect, OpGroupNonUniformElect},
    {kSubgroupAll, OpGroupNonUniformAll},
    {kSubgroupAny, OpGroupNonUniformAny},
    {kSubgroupBallot, OpGroupNonUniformBallot},
    {kSubgroupBroadcast, OpGroupNonUniformBroadcast},
    {kSubgroupBroadcastFirst, OpGroupNonUniformBroadcastFirst},
    {kSubgroupShuffle, OpGroupNonUniformShuffle},
    {kSubgroupShuffleXor, OpGroupNonUniformShuffleXor},
    {kSubgroupShuffleUp, OpGroupNonUniformShuffleUp},
    {kSubgroupShuffleDown, OpGroupNonUniformShuffleDown},
    {kSubgroupAdd, OpGroupNonUniformFAdd, OpGroupNonUniformIAdd},
    {kSubgroupMul, OpGroupNonUniformFMul, OpGroupNonUniformIMul},
    {kSubgroupMin, OpGroupNonUniformFMin, OpGroupNonUniformSMin, OpGroupNonUniformUMin},
    {kSubgroupMax, OpGroupNonUniformFMax, OpGroupNonUniformSMax, OpGroupNonUniformUMax},
    {kSubgroupAnd, OpGroupNonUniformBitwiseAnd},
    {kSubgroupOr, OpGroupNonUniformBitwiseOr},
    {kSubgroupXor, OpGroupNonUniformBitwiseXor},
    {kSubgroupInclusiveAdd, OpGroupNonUniformFAdd, OpGroupNonUniformIAdd},
    {kSubgroupInclusiveMul, OpGroupNonUniformFMul, OpGroupNonUniformIMul},
    {kSubgroupExclusiveAdd, OpGroupNonUniformFAdd, OpGroupNonUniformIAdd},
    {kSubgroupExclusiveMul, OpGroupNonUniformFMul, OpGroupNonUniformIMul},
    {kQuadBroadcast, OpGroupNonUniformQuadBroadcast},
    {kQuadSwapX, OpGroupNonUniformQuadSwap},
    {kQuadSwapY, OpGroupNonUniformQuadSwap},
    {kQuadSwapDiagonal, OpGroupNonUniformQuadSwap},

    // Derivatives.
    {kDpdx, OpDPdx},
    {kDpdxCoarse, OpDPdxCoarse},
    {kDpdxFine, OpDPdxFine},
    {kDpdy, OpDPdy},
    {kDpdyCoarse, OpDPdyCoarse},
    {kDpdyFine, OpDPdyFine},
    {kFwidth, OpFwidth},
    {kFwidthCoarse, OpFwidthCoarse},
    {kFwidthFine, OpFwidthFine},
};

struct Input {
  ir::Op op{};
  std::optional<spv::BuiltIn> built_in;
};
constexpr ir::OpTable<Input> kInputs = {
    {kGlobalId, BuiltInGlobalInvocationId},
    {kLocalId, BuiltInLocalInvocationId},
    {kLocalIndex, BuiltInLocalInvocationIndex},
    {kWorkgroupId, BuiltInWorkgroupId},
    {kWorkgroupCount, BuiltInNumWorkgroups},
    {kWorkgroupSize, BuiltInWorkgroupSize},
    {kSubgroupSize, BuiltInSubgroupSize},
    {kSubgroupLane, BuiltInSubgroupLocalInvocationId},
    {kSubgroupId, BuiltInSubgroupId},
    {kSubgroupCount, BuiltInNumSubgroups},
    {kVertexIndex, BuiltInVertexIndex},
    {kInstanceIndex, BuiltInInstanceIndex},
    {kBaseVertex, BuiltInBaseVertex},
    {kBaseInstance, BuiltInBaseInstance},
    {kFragmentPosition, BuiltInFragCoord},
    {kFrontFacing, BuiltInFrontFacing},
    {kSampleIndex, BuiltInSampleId},
    {kSampleMask, BuiltInSampleMask},
    {kPrimitiveIndex, BuiltInPrimitiveId},
    {kPointCoordinates, BuiltInPointCoord},
    {kBarycentrics, BuiltInBaryCoordKHR},
    {kViewIndex, BuiltInViewIndex},
};

}  // namespace

Instruction InstructionFor(ir::Op op, const ir::Type& type) {
  const Spelling& row = kSpellings[op];
  if (type.of_signed()) return row.signed_integers;
  if (type.of_unsigned()) return row.unsigned_integers;
  return type.of_bools() ? row.bools : row.floats;
}

spv::BuiltIn BuiltInFor(ir::Op op) { return kInputs[op].built_in.value(); }

}  // namespace refract::spirv
