#pragma once

#include "ir/pass.h"

namespace refract::passes {

// Moves arithmetic that has the same result on every trip to before its loop.
//
//   Before:  loop {
//              %scale: f32 = sqrt %x
//              ...
//
//   After:   %scale: f32 = sqrt %x
//            loop {
//              ...
//
// Guarantees: the loop may make no trip at all, so only ops that are defined for all operands move.
//             Nothing moves out of an `if`, and nothing that reads memory moves.
void HoistInvariants(ir::Module& module);
inline constexpr ir::Pass kHoistInvariants = {"hoist_invariants", HoistInvariants};

}  // namespace refract::passes
