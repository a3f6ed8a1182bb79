// Turns the overrides that stay into what Vulkan and Metal have: numbered scalar constants, with
// plain numbers as their defaults.
#pragma once

#include "ir/pass.h"

namespace refract::passes {

inline bool IfKeptOverrides(const ir::Module& module, const Options& options) {
  return options.keep_overrides && !module.overrides.empty();
}

// Gives each override an id, and moves a default that depends on other overrides into the uses.
// SPIR-V cannot ask whether the host has set a constant. So such an override gets a twin with the
// same id and another default: the two are equal only if the host has set them.
//
//   Before:  override @b: u32 = mul<u32>(@a, 2u)
//            return @b
//
//   After:   override @b: u32 id 1 = 0u
//            override @b_twin: u32 id 1 = 1u
//            return select<u32>(eq<bool>(@b, @b_twin), @b, mul<u32>(@a, 2u))
//
// Refuses a subgroup size that depends on overrides, because it is no part of the code.
void NumberOverrides(ir::Module& module);
inline constexpr ir::Pass kNumberOverrides = {
    .name = "number_overrides", .run = NumberOverrides, .adds = ir::kOverrides};

// Neither target has constant expressions as rich as WGSL's, so each function starts by computing
// the override-expressions that it uses. The driver folds them when it has the values.
//
//   Before:  %y: f32 = mul %x, sqrt<f32>(@scale)
//
//   After:   %scale: f32 = let @scale
//            %1: f32 = sqrt %scale
//            %y: f32 = mul %x, %1
//
// Requires:   no default in use depends on an override.
// Guarantees: only a `let` has a symbolic operand, and that is an override; no global has a
//             symbolic initializer; the new instructions are defined for all values, since they run
//             even where the source would skip them.
void ExpandOverrideExpressions(ir::Module& module);
inline constexpr ir::Pass kExpandOverrideExpressions = {
    .name = "expand_override_expressions",
    .run = ExpandOverrideExpressions,
    .adds = ir::kOverrides | ir::kForeignOps | ir::kSignedWrapping | ir::kIndexedValues |
            ir::kIndexedConstants | ir::kVectorExtremes | ir::kEqualities | ir::kBoolLanes |
            ir::kOpsToPolyfill};

}  // namespace refract::passes
