#include "backend/hlsl/spellings.h"

#include "backend/text/common_spellings.h"
#include "ir/op_table.h"

namespace refract::hlsl {

using enum ir::Op;
using text::kLacking;

namespace {

// HLSL spells most ops as C's other descendants do. Its own rows replace theirs.
consteval ir::OpTable<text::Spelling> OverCommonSpellings(ir::OpTable<text::Spelling> table) {
  const ir::OpTable<text::Spelling> common = text::WithCommonSpellings({});
  for (const text::Spelling& row : common.rows()) {
    if (row.op != ir::Op{} && table[row.op].op != row.op) table.Add(row);
  }
  return table;
}

}  // namespace

// Some of HLSL's functions are left out on purpose. Its fmod and ldexp are less accurate than
// WGSL's, and its smoothstep is undefined if the bounds are reversed.
constexpr ir::OpTable<text::Spelling> kSpellings = OverCommonSpellings({
    {kRem, kLacking, "%"},

    // Bits. AddPolyfills makes their operands unsigned.
    {kCountOneBits, "countbits"},
    {kCountLeadingZeros, kLacking},
    {kFirstLeadingBit, "firstbithigh"},
    {kFirstTrailingBit, "firstbitlow"},
    {kReverseBits, "reversebits"},

    // Maths. HLSL's min and max ignore a NaN.
    {kAbs, "abs", kLacking},
    {kMin, "min"},
    {kMax, "max"},
    {kMinNumber, "min"},
    {kMaxNumber, "max"},
    {kSaturate, "saturate"},
    {kRoundEven, "round"},
    {kFract, "frac"},
    {kFma, "mad"},
    {kMix, "lerp"},
    {kDegrees, "degrees"},
    {kRadians, "radians"},
    {kLdexp, kLacking},
    {kAsinh, kLacking},
    {kAcosh, kLacking},
    {kAtanh, kLacking},

    // Vectors and matrices.
    {kReflect, "reflect"},
    {kRefract, "refract"},
    {kMatrixAdd, "+"},
    {kMatrixSub, "-"},
    {kMatrixScale, "*"},
    {kMatrixTimesVector, "mul"},
    {kVectorTimesMatrix, "mul"},
    {kMatrixTimesMatrix, "mul"},
    {kTranspose, "transpose"},
    {kDeterminant, "determinant"},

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
