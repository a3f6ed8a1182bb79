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
};

// A pass in a pipeline. With a condition, it runs only where that holds.
struct Step {
  Pass pass;
  bool (*condition)(const Module&, const Options&) = nullptr;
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
