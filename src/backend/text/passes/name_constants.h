#pragma once

#include "ir/pass.h"

namespace refract::text {

// The front ends replace a module-scope constant by its value, so that passes can reason about it.
// A reader of the output wants the name, so this pass puts it back where Module::constant_uses says
// that the source had it.
//
//   Before:  %y: f32 = mul %x, 2.5f
//
//   After:   global @SCALE: ptr<constant, f32, read> = 2.5f
//
//            %1: f32 = load @SCALE
//            %y: f32 = mul %x, %1
//
// An operand is replaced only by something that folds to the same bits, so no value changes. The
// tables that earlier passes made of named arrays get those names too. The pass runs last, because
// it hides the constants from other passes.
void NameConstants(ir::Module& module);
inline constexpr ir::Pass kNameConstants = {
    .name = "name_constants",
    .run = NameConstants,
    .needs_no = ir::kForeignOps | ir::kSignedWrapping | ir::kOpsToPolyfill};

}  // namespace refract::text
