// Workarounds that rewrite loads and stores. vulkan_rows.h describes the faults.
#pragma once

#include "ir/pass.h"

namespace refract::workarounds {

// Loads the whole of a vector in a uniform buffer, where only one lane is wanted.
//
//   Before:  %r: f32 = load (access %vector, %i)
//   After:   %r: f32 = extract (load %vector), %i
void LoadWholeUniformVectors(ir::Module& module);
inline constexpr ir::Pass kLoadWholeUniformVectors = {
    .name = "load_whole_uniform_vectors",
    .run = LoadWholeUniformVectors,
    .needs_no = ir::kPointerArguments | ir::kBufferCopies};

// Guarantees: no atomic_store writes workgroup memory; an atomic_exchange does it.
void ExchangeInsteadOfStoring(ir::Module& module);
inline constexpr ir::Pass kExchangeInsteadOfStoring = {
    .name = "exchange_instead_of_storing",
    .run = ExchangeInsteadOfStoring,
    .needs_no = ir::kZeroedMemory | ir::kRawPointers};

// If an address is the same in all lanes, lavapipe loads from it once, even if no lane is active.
// This pass adds a zero that the driver must assume to differ between lanes. The driver then loads
// once for each active lane.
//
//   Before:  %p = integer_to_pointer %address
//   After:   %p = integer_to_pointer (add %address, (select %never, subgroup_lane, 0))
//
// Pointers have been resolved by now, so the operand of each integer_to_pointer is a device
// address. A module's addresses are either all u64 or all pairs of u32.
void MakeAddressesDivergent(ir::Module& module, const Options& options);
inline constexpr ir::Pass kMakeAddressesDivergent = {.name = "make_addresses_divergent",
                                                     .run = MakeAddressesDivergent,
                                                     .needs_no = ir::kRawPointers};

}  // namespace refract::workarounds
