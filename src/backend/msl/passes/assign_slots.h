#pragma once

#include <string_view>

#include "ir/pass.h"

namespace refract::msl {

// Metal has no bind groups: an entry point has one table of slots for each kind of resource. A
// resource that Options::bindings lists gets the slot given there, and the others take the lowest
// free slots in order. With argument buffers, WGSL's resources go in blocks instead, one for each
// group. An entry point that exceeds Metal's limits is refused. docs/msl-output.md has the rules.
//
//   Before:  entry compute @k {              After:  entry compute @k {
//              %out                                    %out in buffer 0
//              %image                                  %image in texture 0
//              %count in block 0                       %count in block 1
//              $k_arguments in block 0                 $k_arguments in block 1
void AssignSlots(ir::Module& module, const Options& options);
inline constexpr ir::Pass kAssignSlots = {.name = "assign_metal_slots",
                                          .run = AssignSlots,
                                          .needs_no = ir::kLooseValues,
                                          .clears = ir::kUnplacedArguments};

// Returns the name of a slot's attribute, as in [[buffer(0)]].
std::string_view AttributeOf(Slot::Kind kind);

}  // namespace refract::msl
