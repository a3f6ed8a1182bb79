// The op table's rows for control flow, memory and arithmetic.
#pragma once

#include <functional>

#include "ir/ops/expansions.h"
#include "ir/ops/lanes.h"
#include "ir/ops/row_terms.h"

namespace refract::ir::rows {

inline constexpr auto kPlaceholderRows = Rows<Category::kPlaceholder>({
    {.op = kParameter, .name = "parameter"},
    {.op = kRemoved, .name = "removed"},
});

inline constexpr auto kControlFlowRows = Rows<Category::kControlFlow, Effects::kWrites>({
    {.op = kIf, .name = "if"},
    {.op = kLoop, .name = "loop", .signature = Fixed({}, kVoid)},
    {.op = kSwitch, .name = "switch"},
    {.op = kYield, .name = "yield"},
    {.op = kBreak, .name = "break", .signature = Fixed({}, kVoid)},
    {.op = kBreakUnless, .name = "break_unless", .signature = Fixed({kBool}, kVoid)},
    {.op = kContinue, .name = "continue", .signature = Fixed({}, kVoid)},
    {.op = kReturn, .name = "return"},
    {.op = kUnreachable, .name = "unreachable", .signature = Fixed({}, kVoid)},
    {.op = kDiscard, .name = "discard", .signature = Fixed({}, kVoid)},
    {.op = kCall, .name = "call"},
});

inline constexpr auto kMemoryRows = Rows<Category::kMemory>({
    {.op = kVar, .name = "var", .effects = Effects::kReads},
    {.op = kLoad, .name = "load", .effects = Effects::kReads},
    {.op = kStore, .name = "store", .effects = Effects::kWrites},
    {.op = kAccess, .name = "access"},
    {.op = kArrayLength, .name = "array_length", .wgsl = "arrayLength"},
});

inline constexpr auto kRawPointerRows = Rows<Category::kRawPointer>({
    {.op = kOffset, .name = "offset"},
    {.op = kPointerCast, .name = "pointer_cast"},
    {.op = kPointerToInteger, .name = "pointer_to_integer"},
    {.op = kIntegerToPointer, .name = "integer_to_pointer"},
});

inline constexpr auto kCompositeRows = Rows<Category::kComposite>({
    {.op = kLet, .name = "let"},
    {.op = kConstruct, .name = "construct"},
    {.op = kSplat, .name = "splat"},
    {.op = kExtract, .name = "extract"},
    {.op = kInsert, .name = "insert"},
    {.op = kSwizzle, .name = "swizzle"},
    {.op = kSelect, .name = "select"},
});

inline constexpr auto kConversionRows = Rows<Category::kConversion>({
    {.op = kConvert, .name = "convert", .fold = FoldConvert},
    {.op = kConvertClamped, .name = "convert.clamped", .expand = ExpandConvertClamped},
    {.op = kBitcast, .name = "bitcast"},
});

inline constexpr auto kArithmeticRows = Rows<Category::kArithmetic>({
    {.op = kAdd, .name = "add", .signature = kBinary, .fold = FoldWrapping<std::plus<>>},
    {.op = kSub, .name = "sub", .signature = kBinary, .fold = FoldWrapping<std::minus<>>},
    {.op = kMul, .name = "mul", .signature = kBinary, .fold = FoldWrapping<std::multiplies<>>},
    {.op = kNeg, .name = "neg", .signature = kUnary, .fold = FoldNeg},
    {.op = kAddNoWrap, .name = "add.nowrap", .signature = kBinary, .fold = FoldNoWrap<std::plus<>>},
    {.op = kSubNoWrap,
     .name = "sub.nowrap",
     .signature = kBinary,
     .fold = FoldNoWrap<std::minus<>>},
    {.op = kMulNoWrap,
     .name = "mul.nowrap",
     .signature = kBinary,
     .fold = FoldNoWrap<std::multiplies<>>},
    {.op = kNegNoWrap, .name = "neg.nowrap", .signature = kUnary, .fold = FoldNegNoWrap},
    {.op = kDiv, .name = "div", .signature = kBinary, .fold = FoldDiv},
    {.op = kRem, .name = "rem", .signature = kBinary, .fold = FoldRem, .expand = ExpandRem},
    {.op = kDivTotal, .name = "div.total", .signature = kBinaryInteger, .expand = ExpandDivTotal},
    {.op = kRemTotal, .name = "rem.total", .signature = kBinaryInteger, .expand = ExpandRemTotal},
    {.op = kMulHigh, .name = "mul_high", .signature = kBinaryInteger, .fold = FoldMulHigh},
});

inline constexpr auto kLogicRows = Rows<Category::kLogic>({
    {.op = kAnd, .name = "and", .signature = kBinaryLogic, .fold = FoldBits<std::bit_and<>>},
    {.op = kOr, .name = "or", .signature = kBinaryLogic, .fold = FoldBits<std::bit_or<>>},
    {.op = kXor, .name = "xor", .signature = kBinaryLogic, .fold = FoldBits<std::bit_xor<>>},
    {.op = kNot, .name = "not", .signature = Elementwise(kIntegers | kBools, 1), .fold = FoldNot},
    {.op = kAndThen,
     .name = "and_then",
     .signature = Fixed({kBool, kBool}, kBool),
     .fold = FoldBits<std::bit_and<>>},
    {.op = kOrElse,
     .name = "or_else",
     .signature = Fixed({kBool, kBool}, kBool),
     .fold = FoldBits<std::bit_or<>>},
});

inline constexpr auto kShiftRows = Rows<Category::kShift>({
    {.op = kShl, .name = "shl", .signature = kShift, .fold = FoldShl},
    {.op = kShr, .name = "shr", .signature = kShift, .fold = FoldShr},
    {.op = kShlMasked, .name = "shl.masked", .signature = kShift, .expand = ExpandShlMasked},
    {.op = kShrMasked, .name = "shr.masked", .signature = kShift, .expand = ExpandShrMasked},
});

inline constexpr auto kComparisonRows = Rows<Category::kComparison>({
    {.op = kEq,
     .name = "eq",
     .signature = Lanewise(kNumbers | kBools, {kT, kT}, kBoolsLikeT),
     .fold = FoldComparison<std::equal_to<>>},
    {.op = kNe,
     .name = "ne",
     .signature = Lanewise(kNumbers | kBools, {kT, kT}, kBoolsLikeT),
     .fold = FoldComparison<std::not_equal_to<>>},
    {.op = kLt, .name = "lt", .signature = kOrdering, .fold = FoldComparison<std::less<>>},
    {.op = kLe, .name = "le", .signature = kOrdering, .fold = FoldComparison<std::less_equal<>>},
    {.op = kGt, .name = "gt", .signature = kOrdering, .fold = FoldComparison<std::greater<>>},
    {.op = kGe, .name = "ge", .signature = kOrdering, .fold = FoldComparison<std::greater_equal<>>},
});

inline constexpr auto kBitsRows = Rows<Category::kBits>({
    {.op = kCountOneBits,
     .name = "count_one_bits",
     .signature = kUnaryWord,
     .fold = FoldCountOneBits,
     .wgsl = "countOneBits"},
    {.op = kCountLeadingZeros,
     .name = "count_leading_zeros",
     .signature = kUnaryWord,
     .fold = FoldCountLeadingZeros,
     .expand = ExpandCountLeadingZeros,
     .wgsl = "countLeadingZeros"},
    {.op = kCountTrailingZeros,
     .name = "count_trailing_zeros",
     .signature = kUnaryWord,
     .expand = ExpandCountTrailingZeros,
     .wgsl = "countTrailingZeros"},
    {.op = kFirstLeadingBit,
     .name = "first_leading_bit",
     .signature = kUnaryWord,
     .expand = ExpandFirstLeadingBit,
     .wgsl = "firstLeadingBit"},
    {.op = kFirstTrailingBit,
     .name = "first_trailing_bit",
     .signature = kUnaryWord,
     .expand = ExpandFirstTrailingBit,
     .wgsl = "firstTrailingBit"},
    {.op = kReverseBits,
     .name = "reverse_bits",
     .signature = kUnaryWord,
     .expand = ExpandReverseBits,
     .wgsl = "reverseBits"},
    {.op = kExtractBits,
     .name = "extract_bits",
     .signature = Lanewise(kWords, {kT, kU32, kU32}),
     .expand = ExpandExtractBits,
     .wgsl = "extractBits"},
    {.op = kInsertBits,
     .name = "insert_bits",
     .signature = Lanewise(kWords, {kT, kT, kU32, kU32}),
     .expand = ExpandInsertBits,
     .wgsl = "insertBits"},
});

}  // namespace refract::ir::rows
