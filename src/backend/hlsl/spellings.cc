#include "backend/hlsl/spellings.h"

#include "backend/text/common_spellings.h"
#include "ir/op_table.h"

namespace refract::hlsl {

using enum ir::Op;
using namespace text::spellings;
using text::kLacking;

constexpr std::span<const text::Spelling> kGroups[] = {kOperators, kCommonFunctions,
                                                       kGraphicsFunctions};

// Some of HLSL's functions are left out on purpose. Its fmod and ldexp are less accurate than
// WGSL's, and its smoothstep is undefined if the bounds are reversed.
constexpr ir::OpTable<text::Spelling> kSpellings = Join<kGroups>({
    {kRem, kLacking, "%"},

    // Bits. AddPolyfills makes their operands unsigned.
    {kCountOneBits, "countbits"},
    {kFirstLeadingBit, "firstbithigh"},
    {kFirstTrailingBit, "firstbitlow"},
    {kReverseBits, "reversebits"},

    // Maths. HLSL's min and max ignore a NaN.
    {kAbs, "abs", kLacking},
    {kSign, "sign", kLacking},
    {kMin, "min"},
    {kMax, "max"},
    {kMinNumber, "min"},
    {kMaxNumber, "max"},
    {kSaturate, "saturate"},
    {kRoundEven, "round"},
    {kFract, "frac"},
    {kFma, "mad"},
    {kMix, "lerp"},
    {kInverseSqrt, "rsqrt"},
    {kAtan2, "atan2"},
    {kDegrees, "degrees"},
    {kRadians, "radians"},

    // Matrices.
    {kMatrixAdd, "+"},
    {kMatrixSub, "-"},
    {kMatrixScale, "*"},
    {kMatrixTimesVector, "mul"},
    {kVectorTimesMatrix, "mul"},
    {kMatrixTimesMatrix, "mul"},

    // Built-in inputs. Each is spelled as the semantic of a parameter, or as a call.
    {kGlobalId, "SV_DispatchThreadID"},
    {kLocalId, "SV_GroupThreadID"},
    {kLocalIndex, "SV_GroupIndex"},
    {kWorkgroupId, "SV_GroupID"},
    {kSubgroupSize, "WaveGetLaneCount()"},
    {kSubgroupLane, "WaveGetLaneIndex()"},
    {kVertexIndex, "SV_VertexID"},
    {kInstanceIndex, "SV_InstanceID"},
    {kFragmentPosition, "SV_Position"},
    {kFrontFacing, "SV_IsFrontFace"},
    {kSampleIndex, "SV_SampleIndex"},
    {kSampleMask, "SV_Coverage"},
    {kPrimitiveIndex, "SV_PrimitiveID"},
    {kBarycentrics, "SV_Barycentrics"},
    {kViewIndex, "SV_ViewID"},

    // Waves and quads.
    {kSubgroupElect, "WaveIsFirstLane"},
    {kSubgroupAll, "WaveActiveAllTrue"},
    {kSubgroupAny, "WaveActiveAnyTrue"},
    {kSubgroupBallot, "WaveActiveBallot"},
    {kSubgroupBroadcast, "WaveReadLaneAt"},
    {kSubgroupBroadcastFirst, "WaveReadLaneFirst"},
    {kSubgroupShuffle, "WaveReadLaneAt"},
    {kSubgroupAdd, "WaveActiveSum"},
    {kSubgroupMul, "WaveActiveProduct"},
    {kSubgroupMin, "WaveActiveMin"},
    {kSubgroupMax, "WaveActiveMax"},
    {kSubgroupAnd, "WaveActiveBitAnd"},
    {kSubgroupOr, "WaveActiveBitOr"},
    {kSubgroupXor, "WaveActiveBitXor"},
    {kSubgroupExclusiveAdd, "WavePrefixSum"},
    {kSubgroupExclusiveMul, "WavePrefixProduct"},
    {kQuadBroadcast, "QuadReadLaneAt"},
    {kQuadSwapX, "QuadReadAcrossX"},
    {kQuadSwapY, "QuadReadAcrossY"},
    {kQuadSwapDiagonal, "QuadReadAcrossDiagonal"},

    // Derivatives.
    {kDpdx, "ddx"},
    {kDpdxCoarse, "ddx_coarse"},
    {kDpdxFine, "ddx_fine"},
    {kDpdy, "ddy"},
    {kDpdyCoarse, "ddy_coarse"},
    {kDpdyFine, "ddy_fine"},
    {kFwidth, "fwidth"},
    {kFwidthCoarse, "fwidth"},
});

std::string_view SpellingOf(ir::Op op, const ir::Type& type) {
  // Given a double, any other function would silently compute in float.
  constexpr ir::OpSet kTakeDoubles =
      ir::OpsIn(ir::Category::kArithmetic, ir::Category::kComparison, ir::Category::kSubgroup) |
      ir::OpSet{kAbs, kMin, kMax, kMinNumber, kMaxNumber, kClamp, kSaturate, kFma};
  if (type.of_floats() && type.bits == 64 && !kTakeDoubles.Has(op)) return {};
  if (type.of_bools() && op == kXor) return "!=";
  if (type.of_bools() && type.is_vector() && (op == kAnd || op == kOr))
    return op == kAnd ? "and" : "or";
  return kSpellings[op].For(type);
}

bool IsNative(ir::Op op, const ir::Type& type) {
  if (op == kRem && type.of_signed()) return false;  // Undefined if the operands' signs differ.
  return op == kPack2x16Float || op == kUnpack2x16Float || op == kQuantizeToF16 ||
         !SpellingOf(op, type).empty();
}

}  // namespace refract::hlsl
