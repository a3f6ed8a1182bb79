// The folders under src/passes hold the rewrites of the IR that run between a front end and a
// writer. Each header says why its pass exists, shows the change, and states the pass's contract
// (see ir/pass.h). Each back end lists its passes in its kSteps. This pass is a short one to
// start with.
#pragma once

#include "base/budget.h"
#include "ir/builder.h"
#include "ir/pass.h"

namespace refract::passes {

// Limits a pass that can replace one instruction, such as a matrix product, with a hundred.
inline constexpr Budget kExpansionBudget(
    limits::kMaxExpandedInstructions,
    "spelling out the operations that the target lacks takes more instructions");

// Whether a target can write this op itself, given the instruction's ir::SpellingType.
using IsNative = bool (*)(ir::Op op, const ir::Type& type);

// Replaces one instruction with its op's expansion, which goes at the builder's position. Returns
// the number of instructions that this added.
uint32_t Expand(ir::Builder& builder, ir::InstId inst);

// Targets lack some of our ops, or give them another meaning. The op table says how to compute such
// an op from simpler ones, and this pass applies those expansions until only native ops remain.
//
//   Before:  %q: u32 = div.total %a, %b
//
//   After:   %zero: bool = eq %b, 0u
//            %safe: u32 = select %zero, 1u, %b
//            %q: u32 = div %a, %safe
//
// Guarantees: every op left is native or has no expansion; control flow is unchanged; a harmless
//             constant divisor or shift count gets no guard.
void ExpandOps(ir::Module& module, IsNative is_native);
template <IsNative kIsNative>
inline constexpr ir::Pass kExpandOps = {
    .name = "expand_ops",
    .run = +[](ir::Module& module) { ExpandOps(module, kIsNative); },
    .needs_no = ir::kGenericPointers,
    .clears = ir::kForeignOps,
    .adds = ir::kSignedWrapping | ir::kVectorExtremes | ir::kEqualities};

}  // namespace refract::passes
