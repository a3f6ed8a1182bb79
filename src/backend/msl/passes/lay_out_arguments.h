#pragma once

#include <array>
#include <utility>

#include "ir/pass.h"

namespace refract::msl {

// The launch facts are the built-in inputs that Metal has no attribute for. The host passes them.
inline constexpr std::array kLaunchFacts = {
    std::pair(ir::Op::kGlobalOffset, ir::Role::kGlobalOffset),
    std::pair(ir::Op::kWorkDimensions, ir::Role::kWorkDimensions)};

// Metal has no by-value parameters, so one buffer holds an entry point's values. Its members are
// the parameters that are passed by value, in order, and then the launch facts that the code reads.
//
//   Before:  entry compute @k {        After:  entry compute @k {
//              %count                            %count in block 0
//            }                                   _ hidden global_offset in block 0 at 16
//                                                $k_arguments in block 0
//                                              }
//
// A kernel's buffers go there too, as their addresses, if the options ask for that or if they would
// not fit in Metal's slots. AssignSlots chooses the block's index.
void LayOutArguments(ir::Module& module, const Options& options);
inline constexpr ir::Pass kLayOutArguments = {
    .name = "lay_out_metal_arguments",
    .run = LayOutArguments,
    .needs_no = ir::kArrayLengths | ir::kLaunchQueries | ir::kWideVectors | ir::kGenericPointers,
    .clears = ir::kLooseValues,
    .adds = ir::kUnplacedArguments};

}  // namespace refract::msl
