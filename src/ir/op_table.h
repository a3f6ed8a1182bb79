// The op table has one row for each op. The front ends, the validator, the folder and the passes
// all read it. The rows are in ops/, and ops/op_info.h explains their columns.
//
// The table knows no target. Each back end says how it spells the ops in its own spellings.cc.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "ir/op.h"
#include "ir/ops/core_rows.h"
#include "ir/ops/invocation_rows.h"
#include "ir/ops/math_rows.h"
#include "ir/ops/op_info.h"

namespace refract::ir {

inline constexpr std::span<const OpInfo> kRowGroups[] = {
    rows::kPlaceholderRows,    rows::kControlFlowRows,   rows::kMemoryRows,
    rows::kRawPointerRows,     rows::kCompositeRows,     rows::kConversionRows,
    rows::kArithmeticRows,     rows::kLogicRows,         rows::kShiftRows,
    rows::kComparisonRows,     rows::kBitsRows,          rows::kMathRows,
    rows::kTranscendentalRows, rows::kVectorRows,        rows::kMatrixRows,
    rows::kPackingRows,        rows::kAtomicRows,        rows::kBarrierRows,
    rows::kInvocationRows,     rows::kSubgroupRows,      rows::kDerivativeRows,
    rows::kTextureRows,        rows::kSubgroupMatrixRows};

extern const OpTable<OpInfo> kOpTable;
inline const OpInfo& Info(Op op) { return kOpTable[op]; }

// Finds an op by its name in the text form.
std::optional<Op> FindOp(std::string_view name);
std::optional<Op> FindWgslOp(std::string_view name);

// The set of all ops in these categories.
template <typename... Categories>
consteval OpSet OpsIn(Categories... categories) {
  OpSet ops;
  for (const std::span<const OpInfo> group : kRowGroups) {
    if (((group.front().category != categories) && ...)) continue;
    for (const OpInfo& row : group) ops.Add(row.op);
  }
  return ops;
}

inline constexpr OpSet kRawPointerOps = OpsIn(Category::kRawPointer);
inline constexpr OpSet kShiftOps = OpsIn(Category::kShift);
inline constexpr OpSet kComparisonOps = OpsIn(Category::kComparison);
inline constexpr OpSet kAtomicOps = OpsIn(Category::kAtomic);
inline constexpr OpSet kInvocationOps = OpsIn(Category::kInvocation);
inline constexpr OpSet kSubgroupOps = OpsIn(Category::kSubgroup);
inline constexpr OpSet kSubgroupMatrixOps = OpsIn(Category::kSubgroupMatrix);
inline constexpr OpSet kDerivativeOps = OpsIn(Category::kDerivative);
inline constexpr OpSet kTextureOps = OpsIn(Category::kTexture);

// The invocation ops that describe the subgroup.
inline constexpr OpSet kSubgroupInputs = {Op::kSubgroupSize, Op::kSubgroupLane, Op::kSubgroupId,
                                          Op::kSubgroupCount};
// The subgroup ops that work within a quad.
inline constexpr OpSet kQuadOps = {Op::kQuadBroadcast, Op::kQuadSwapX, Op::kQuadSwapY,
                                   Op::kQuadSwapDiagonal};

}  // namespace refract::ir
