// Passes, their contracts, and the pipelines that list them.
//
// A module carries the set of properties that it may still have (see properties.h). Each pass
// declares which of them it cannot take, which it removes, and which it can bring back. The runner
// checks those contracts in every build, so a pass that is listed in the wrong place fails on any
// input. Debug builds also look at the module after each pass, to check that the contract is true.
#pragma once

#include <span>
#include <string_view>
#include <variant>

#include "base/build_kind.h"
#include "ir/module.h"
#include "ir/properties.h"
#include "refract/options.h"

namespace refract {
class Diagnostics;
}

namespace refract::ir {

struct Pass {
  std::string_view name;  // Also the name of the folder that has its tests.
  // A pass throws a Refusal at its first error, unless it takes the diagnostics to report several.
  std::variant<void (*)(Module&), void (*)(Module&, const Options&),
               void (*)(Module&, const Options&, Diagnostics&)>
      run;
  Properties needs_no = 0;
  // If a pass exists to clear some properties, it is skipped for a module that has none of them.
  Properties clears = 0;
  Properties adds = 0;
  bool skips_shaders = false;  // For a pass that only kernels need, where `clears` does not say so.
};

constexpr bool IsOnlyForKernels(const Pass& pass) {
  return pass.skips_shaders || (pass.clears != 0 && (pass.clears & ~kKernelProperties) == 0);
}

// Stands in for a pass that this build leaves out, and throws an internal error.
void RunMissingPass(Module& module);

// A pass in a pipeline. With a condition, it runs only where that holds.
struct Step {
  using Condition = bool (*)(const Module&, const Options&);

  constexpr Step() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): a pipeline is a list of passes in braces.
  constexpr Step(const Pass& listed, Condition only_if = nullptr)
      : pass(listed), condition(only_if) {
    // The contract stays, but nothing refers to the pass's code, so the linker drops it.
    if (kShadersOnly && IsOnlyForKernels(pass)) pass.run = decltype(pass.run)(RunMissingPass);
  }

  Pass pass;
  Condition condition = nullptr;
};

template <Properties kAny>
bool IfHas(const Module& module, const Options& /*options*/) {
  return (module.properties & kAny) != 0;
}
template <Feature kFeature, bool kIsAllowed = true>
bool IfFeature(const Module& /*module*/, const Options& options) {
  return options.features.Has(kFeature) == kIsAllowed;
}

struct Pipeline {
  std::string_view name;
  Properties takes = kBackEndProperties;  // What a module may have at the start.
  std::span<const Step> steps;
  Properties leaves_no = 0;  // What the next stage, such as the target's writer, cannot take.
};

// Throws an internal error that names the broken contract if the steps are in a wrong order.
void CheckOrder(const Pipeline& pipeline);

// Checks the order, and then runs the steps until one reports an error.
void Run(const Pipeline& pipeline, Module& module, const Options& options,
         Diagnostics& diagnostics);
// Runs one pass, unless it has nothing to do.
void Run(const Pass& pass, Module& module, const Options& options, Diagnostics& diagnostics);

// Throws an internal error that blames `stage` if the module is not valid, or has a property that
// it does not admit to.
void CheckValid(Module& module, std::string_view stage);

}  // namespace refract::ir
