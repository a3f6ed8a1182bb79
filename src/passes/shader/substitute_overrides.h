#pragma once

#include <cstdint>
#include <map>
#include <span>

#include "base/diagnostics.h"
#include "ir/pass.h"

namespace refract::passes {

// Returns the host's values as constants, by the index of their overrides. A value that does not
// fit its override's type gives an error, and an absent constant.
std::map<uint32_t, Value> ConvertGivenValues(ir::Module& module,
                                             std::span<const OverrideValue> values,
                                             Diagnostics& diagnostics);

// Pipeline creation: gives overrides their values, evaluates what depends on them, and reports the
// errors that WGSL defers until now. An override that nothing uses needs no value.
//
//   Before:  override @n: u32 = 4u
//            %q: u32 = div.total %a, mul<u32>(@n, 2u)
//
//   After:   %q: u32 = div.total %a, 8u
//
// Guarantees: unless it reports an error, no override or symbolic constant is in use, and every
//             array and workgroup size is positive; no function has requirements.
void SubstituteOverrides(ir::Module& module, const Options& options, Diagnostics& diagnostics);
inline constexpr ir::Pass kSubstituteOverrides = {.name = "substitute_overrides",
                                                  .run = SubstituteOverrides,
                                                  .needs_no = ir::kUnpruned,
                                                  .clears = ir::kOverrides};

// Does the same for the overrides that the options give values to, and leaves the others for the
// host. The errors that depend on those are not reported.
//
//   Before:  override @n: u32 = 4u
//            override @m: u32 = add<u32>(@n, 1u)
//            %q: u32 = div.total %a, mul<u32>(@n, @m)
//
//   After, with n = 2:
//            override @1: u32 = 4u
//            override @m: u32 = 3u
//            %q: u32 = div.total %a, mul<u32>(2u, @m)
//
// Guarantees: Module::overrides keeps its order. An override that does not stay loses its name, and
//             neither the code nor the default of one that stays refers to it. No function has
//             requirements.
void KeepOverrides(ir::Module& module, const Options& options, Diagnostics& diagnostics);
inline constexpr ir::Pass kKeepOverrides = {.name = "keep_overrides",
                                            .run = KeepOverrides,
                                            .needs_no = ir::kUnpruned,
                                            .adds = ir::kOverrides};

}  // namespace refract::passes
