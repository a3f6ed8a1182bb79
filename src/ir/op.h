// The instruction set. op_table.h has each op's category, signature, effects and folding.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include "base/error.h"

namespace refract::ir {

// Unless a comment says otherwise, an op works lane by lane on scalars or vectors, and its operands
// have one type: front ends splat and convert first. Signedness is in the type.
//
// The order of the enumerators means nothing. To test for a kind of op, use its category.
enum class Op : uint16_t {
  // Not in any block.
  kParameter,
  kRemoved,  // A removed instruction. If it has an operand, its uses read that operand instead.

  // Control flow. When a block reaches its end, execution continues as it would in C.
  kIf,  // (bool) {then} {else}. If it has a result, both blocks end in yield.
  // {body} {continuing}. The continuing block may use the values that the body defines before its
  // first `continue`.
  kLoop,
  kSwitch,  // (integer) {case}... Exactly one case is the default; none falls through.
  kYield,   // (value)
  kBreak,   // Leaves the innermost loop or switch.
  // (bool) It stands directly in a loop's body, or last in the continuing block. It is the only way
  // to leave the loop from the continuing block.
  kBreakUnless,
  kContinue,
  kReturn,  // (value?) May be left out at the end of a function without a result.
  kUnreachable,
  kDiscard,  // The fragment goes on, as a helper invocation.
  kCall,     // (function, arguments...)

  // Memory, through typed access paths.
  kVar,          // (initial value?) The value is stored each time that the instruction runs.
  kLoad,         // (pointer)
  kStore,        // (pointer, value)
  kAccess,       // (pointer to a composite, integer) A struct's index is a constant.
  kArrayLength,  // (pointer to a runtime-sized array) -> u32

  // Raw pointers. Pointers may also be compared, selected, stored and returned.
  kOffset,  // (pointer, integer) Moves by that many pointees, as in C.
  // Changes the pointee or the access mode, or casts to or from the generic space. Casting a
  // generic pointer to a space that it does not point into gives null.
  kPointerCast,
  kPointerToInteger,
  kIntegerToPointer,

  // Composites and conversions.
  kLet,        // (value) Gives a value a name of its own. The result is never a constant.
  kConstruct,  // (elements...) Needs every element. A vector also takes smaller vectors.
  kSplat,      // (scalar) -> vector
  kExtract,    // (composite, integer) A struct's index is a constant.
  kInsert,     // (composite, constant u32, element)
  kSwizzle,    // (vector, constant u32...) -> vector
  kSelect,     // (bool, if true, if false) The condition is a scalar, or has a lane for each lane.
  kConvert,    // As in C: integers wrap, and a float that does not fit an integer is undefined.
  kConvertClamped,  // Float to integer, clamped to the range that both types can hold exactly.
  kBitcast,         // Between types of the same size.

  // Arithmetic in which integers wrap.
  kAdd,
  kSub,
  kMul,
  kNeg,

  // Arithmetic in which signed overflow is undefined.
  kAddNoWrap,
  kSubNoWrap,
  kMulNoWrap,
  kNegNoWrap,

  // Division, which truncates.
  kDiv,       // As in C, integer x / 0 and MIN / -1 are undefined.
  kRem,       // Undefined in the same cases.
  kDivTotal,  // Divides by 1 in those two cases, as WGSL requires.
  kRemTotal,  // Also divides by 1 in those cases.

  kMulHigh,  // The upper half of the full product.

  // Logic, on integers or bools.
  kAnd,
  kOr,
  kXor,
  kNot,

  // Short-circuit && and ||. Only symbolic constants use these; a function uses `if` instead.
  kAndThen,
  kOrElse,

  // Shifts. The count is of any integer type.
  kShl,        // The count must be less than the width.
  kShr,        // Likewise.
  kShlMasked,  // The count is taken modulo the width.
  kShrMasked,  // Likewise.

  // Comparisons. With a NaN, only `ne` is true.
  kEq,
  kNe,
  kLt,
  kLe,
  kGt,
  kGe,

  // (bools) -> bool
  kAll,
  kAny,

  // Bits. These mean what WGSL's builtins mean, on 32-bit integers.
  kCountOneBits,
  kCountLeadingZeros,
  kCountTrailingZeros,
  kFirstLeadingBit,
  kFirstTrailingBit,
  kReverseBits,
  kExtractBits,
  kInsertBits,

  // Maths, with WGSL's meaning and accuracy, which is what GPUs do in hardware. OpenCL's stricter
  // functions are library code.
  kAbs,
  kSign,
  kMin,
  kMax,
  kClamp,
  kSaturate,
  kMinNumber,  // A NaN operand is ignored.
  kMaxNumber,  // Likewise.
  kIsNan,
  kIsInf,
  kFloor,
  kCeil,
  kTrunc,
  kRoundEven,
  kFract,
  kFma,  // May round twice.
  kMix,
  kStep,
  kSmoothStep,
  kSqrt,
  kInverseSqrt,
  kExp,
  kExp2,
  kLog,
  kLog2,
  kPow,
  kSin,
  kCos,
  kTan,
  kAsin,
  kAcos,
  kAtan,
  kAtan2,
  kSinh,
  kCosh,
  kTanh,
  kAsinh,
  kAcosh,
  kAtanh,
  kDegrees,
  kRadians,
  kLdexp,
  kFrexpFraction,
  kFrexpExponent,
  kQuantizeToF16,

  // Geometry and matrices.
  kDot,
  kCross,
  kLength,
  kDistance,
  kNormalize,
  kFaceForward,
  kReflect,
  kRefract,
  kMatrixAdd,
  kMatrixSub,
  kMatrixScale,  // (matrix, scalar)
  kMatrixTimesVector,
  kVectorTimesMatrix,
  kMatrixTimesMatrix,
  kTranspose,
  kDeterminant,

  // Packing, as in WGSL.
  kPack4x8Snorm,
  kPack4x8Unorm,
  kPack2x16Snorm,
  kPack2x16Unorm,
  kPack2x16Float,
  kPack4xI8,
  kPack4xU8,
  kPack4xI8Clamp,
  kPack4xU8Clamp,
  kUnpack4x8Snorm,
  kUnpack4x8Unorm,
  kUnpack2x16Snorm,
  kUnpack2x16Unorm,
  kUnpack2x16Float,
  kUnpack4xI8,
  kUnpack4xU8,
  kDot4I8Packed,
  kDot4U8Packed,

  // Atomics, on a pointer to an atomic or to a plain integer. They return the old value, and are
  // atomic for every invocation that can see the memory. They are relaxed: to order other accesses,
  // put fences beside them.
  kAtomicLoad,
  kAtomicStore,
  kAtomicAdd,
  kAtomicSub,
  kAtomicMin,
  kAtomicMax,
  kAtomicAnd,
  kAtomicOr,
  kAtomicXor,
  kAtomicExchange,
  kAtomicCompareExchange,  // (pointer, expected, desired) It never fails spuriously.

  // Barriers and fences. Each one both acquires and releases. Its flags say which memory it orders,
  // and can widen its scope.
  kBarrier,          // Waits for the workgroup, which is also its scope.
  kSubgroupBarrier,  // Waits for the subgroup, which is also its scope.
  kFence,            // Waits for nobody. Its scope is the workgroup.

  // Built-in inputs of the invocation. Any function may read them, not only an entry point.
  kGlobalId,        // workgroup_id * workgroup_size + local_id
  kOffsetGlobalId,  // global_id + global_offset
  kGlobalOffset,
  kWorkDimensions,
  kLocalId,
  kLocalIndex,
  kWorkgroupId,
  kWorkgroupCount,
  kWorkgroupSize,
  kSubgroupSize,
  kSubgroupLane,
  kSubgroupId,
  kSubgroupCount,
  kVertexIndex,
  kInstanceIndex,
  kBaseVertex,    // What the draw adds to every vertex index.
  kBaseInstance,  // The draw's first instance index.
  kFragmentPosition,
  kFrontFacing,
  kSampleIndex,
  kSampleMask,
  kPrimitiveIndex,
  kPointCoordinates,  // Where the fragment is in its point: from 0 to 1, from the top left.
  kBarycentrics,      // The weights of the primitive's vertices, corrected for perspective.
  kViewIndex,         // Which view of a multiview pass a vertex or a fragment is for.

  // Subgroups and quads, as in WGSL. A lane, mask or delta is a u32.
  kSubgroupElect,
  kSubgroupAll,
  kSubgroupAny,
  kSubgroupBallot,
  kSubgroupBroadcast,
  kSubgroupBroadcastFirst,
  kSubgroupShuffle,
  kSubgroupShuffleXor,
  kSubgroupShuffleUp,
  kSubgroupShuffleDown,
  kSubgroupAdd,
  kSubgroupMul,
  kSubgroupMin,
  kSubgroupMax,
  kSubgroupAnd,
  kSubgroupOr,
  kSubgroupXor,
  kSubgroupInclusiveAdd,
  kSubgroupInclusiveMul,
  kSubgroupExclusiveAdd,
  kSubgroupExclusiveMul,
  kQuadBroadcast,
  kQuadSwapX,
  kQuadSwapY,
  kQuadSwapDiagonal,

  // Derivatives.
  kDpdx,
  kDpdxCoarse,
  kDpdxFine,
  kDpdy,
  kDpdyCoarse,
  kDpdyFine,
  kFwidth,
  kFwidthCoarse,
  kFwidthFine,

  // Textures. texture.h lists their operands.
  kTextureSample,  // Without a level or gradients, it uses implicit derivatives.
  kTextureGather,
  kTextureLoad,  // If the format is unknown, a load or a store may use any 32-bit component type.
  kTextureStore,
  kTextureSize,    // -> u32 for each dimension; two for a cube.
  kTextureFormat,  // -> vec2<u32>: OpenCL's channel order and data type.
  kTextureLayers,
  kTextureLevels,
  kTextureSamples,

  // Subgroup matrices, as in WGSL. The whole subgroup must run each op, with the same operands. A
  // scalar has the matrix's component type or, for 8-bit components, is a 32-bit integer in range.
  kSubgroupMatrixFill,  // (scalar)
  kSubgroupMatrixLoad,  // subgroup_matrix.h lists the operands of a load and a store.
  kSubgroupMatrixStore,
  kSubgroupMatrixMultiply,     // (left, right)
  kSubgroupMatrixMultiplyAdd,  // (left, right, result)
  kSubgroupMatrixScalarAdd,    // (matrix, scalar)
  kSubgroupMatrixScalarSub,
  kSubgroupMatrixScalarMul,

  kCount,  // Not an op.
};

inline constexpr size_t kOpCount = static_cast<size_t>(Op::kCount);

// Refinements of an op's meaning.
enum class Flags : uint16_t {
  kNone = 0,
  // Asks for a guard against undefined behaviour. On access and extract, the index might be out of
  // range. On a texture op, the coordinates, layer, level or sample might be. On a loop, the loop
  // might never end. On a subgroup matrix's load or store, the matrix might not fit in the array.
  kChecked = 1 << 0,
  kPrecise = 1 << 1,      // Float arithmetic that must be neither contracted nor reassociated.
  kVolatile = 1 << 2,     // On load and store, and on the fence of a volatile image.
  kUnaligned = 1 << 3,    // On load and store: the address may be any byte, as in a packed struct.
  kKeepPadding = 1 << 4,  // On store: bytes that belong to no scalar must keep their values.
  // On barriers and fences: the memory that they order.
  kWorkgroupMemory = 1 << 5,
  kStorageMemory = 1 << 6,
  kTextureMemory = 1 << 7,
  // Hints on a loop.
  kUnroll = 1 << 8,
  kDontUnroll = 1 << 9,
  // On texture_sample: the coordinates stay half a texel inside the texture.
  kClampToEdge = 1 << 10,
  // On barriers and fences: these widen the set of invocations that see the accesses in order.
  kWorkgroupScope = 1 << 11,  // Only on a subgroup barrier.
  kDeviceScope = 1 << 12,     // Only with storage or texture memory.
  // On a fence or an atomic: all operations with this flag happen in one total order, as with C's
  // seq_cst. Such an atomic has a plain fence on each side, so a target may make those fences
  // sequential instead of the atomic.
  kSequential = 1 << 13,
  // On pointer_to_integer and integer_to_pointer: the integer only ever turns back into the pointer
  // that it came from, so no memory is seen as another type.
  kRoundTrip = 1 << 14,
};

constexpr Flags operator|(Flags a, Flags b) {
  return static_cast<Flags>(static_cast<uint16_t>(a) | static_cast<uint16_t>(b));
}
constexpr Flags Without(Flags flags, Flags removed) {
  return static_cast<Flags>(static_cast<uint16_t>(flags) & ~static_cast<uint16_t>(removed));
}
constexpr bool Has(Flags flags, Flags any_of) { return Without(flags, any_of) != flags; }

class OpSet {
 public:
  constexpr OpSet() = default;
  constexpr OpSet(std::initializer_list<Op> ops) {
    for (const Op op : ops) Add(op);
  }

  constexpr void Add(Op op) { words_[Word(op)] |= Bit(op); }
  constexpr bool Has(Op op) const { return (words_[Word(op)] & Bit(op)) != 0; }
  constexpr bool Overlaps(const OpSet& other) const {
    uint64_t common = 0;
    for (size_t i = 0; i < words_.size(); ++i) common |= words_[i] & other.words_[i];
    return common != 0;
  }
  friend constexpr OpSet operator|(OpSet a, const OpSet& b) {
    for (size_t i = 0; i < a.words_.size(); ++i) a.words_[i] |= b.words_[i];
    return a;
  }
  friend constexpr OpSet operator-(OpSet a, const OpSet& b) {
    for (size_t i = 0; i < a.words_.size(); ++i) a.words_[i] &= ~b.words_[i];
    return a;
  }

 private:
  static constexpr size_t Word(Op op) { return static_cast<size_t>(op) / 64; }
  static constexpr uint64_t Bit(Op op) { return uint64_t{1} << (static_cast<size_t>(op) % 64); }

  std::array<uint64_t, (kOpCount + 63) / 64> words_{};
};

// The ops that must be the last instruction of their block.
inline constexpr OpSet kTerminators = {Op::kYield, Op::kBreak, Op::kContinue, Op::kReturn,
                                       Op::kUnreachable};

// A table with a row for each op, made at compile time from rows that name their op in a member
// `op`. The rows may come in any order. An op that has none reads as an empty row.
template <typename Row>
class OpTable {
 public:
  constexpr OpTable() = default;
  constexpr OpTable(std::initializer_list<Row> rows) {
    for (const Row& row : rows) Add(row);
  }

  constexpr void Add(const Row& row) {
    REFRACT_CHECK(!listed_.Has(row.op));
    listed_.Add(row.op);
    rows_[static_cast<size_t>(row.op)] = row;
  }
  constexpr const Row& operator[](Op op) const { return rows_[static_cast<size_t>(op)]; }
  constexpr const std::array<Row, kOpCount>& rows() const { return rows_; }

 private:
  std::array<Row, kOpCount> rows_{};
  OpSet listed_;
};

}  // namespace refract::ir
