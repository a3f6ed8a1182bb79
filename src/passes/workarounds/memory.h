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

// Where an address is the same in all lanes, lavapipe loads from it once, and does not ask whether
// any lane is active. This adds a zero that it must assume to differ between lanes, so it loads for
// each active lane instead.
//
//   Before:  %p = integer_to_pointer %address
//   After:   %p = integer_to_pointer (add %address, (select %never, subgroup_lane, 0))
//
// Once pointers are resolved, each integer_to_pointer takes a device address. Those are all u64, or
// else all pairs of words.
void MakeAddressesDivergent(ir::Module& module, const Options& options);
inline constexpr ir::Pass kMakeAddressesDivergent = {.name = "make_addresses_divergent",
                                                     .run = MakeAddressesDivergent,
                                                     .needs_no = ir::kRawPointers};

}  // namespace refract::workarounds
