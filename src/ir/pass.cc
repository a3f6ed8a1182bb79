#include "ir/pass.h"

#include <string>

#include "base/concat.h"
#include "base/diagnostics.h"
#include "base/work.h"
#include "ir/validator.h"

namespace refract::ir {
namespace {

void RequireNone(Properties offending, std::string_view who) {
  if (offending == 0) return;
  InternalError(Concat("broken contract: ", who, " cannot take ", Describe(offending)));
}

// Checks the pass's needs against `before`, and returns what a module may have afterwards.
Properties Apply(const Pass& pass, Properties before) {
  RequireNone(before & pass.needs_no, pass.name);
  return (before & ~pass.clears) | pass.adds;
}

}  // namespace

void CheckOrder(const Pipeline& pipeline) {
  Properties properties = pipeline.takes;
  for (const Step& step : pipeline.steps) properties = Apply(step.pass, properties);
  RequireNone(properties & pipeline.leaves_no, pipeline.name);
}

void Run(const Pipeline& pipeline, Module& module, const Options& options,
         Diagnostics& diagnostics) {
  CheckOrder(pipeline);
  for (const Step& step : pipeline.steps) {
    if (diagnostics.has_errors()) return;
    if (step.condition && !step.condition(module, options)) continue;
    Run(step.pass, module, options, diagnostics);
  }
}

void Run(const Pass& pass, Module& module, const Options& options, Diagnostics& diagnostics) {
  if (pass.clears != 0 && (module.properties & pass.clears) == 0) return;
  SpendWork(module.functions.size());  // A pass at least looks at each function.
  module.properties = Apply(pass, module.properties);
  if (const auto* run = std::get_if<0>(&pass.run)) (*run)(module);
  if (const auto* run = std::get_if<1>(&pass.run)) (*run)(module, options);
  if (const auto* run = std::get_if<2>(&pass.run)) (*run)(module, options, diagnostics);
  if (kDebugBuild && !diagnostics.has_errors()) CheckValid(module, pass.name);
}

void CheckValid(Module& module, std::string_view stage) {
  const WorkMeter::Scope unmetered(nullptr);  // A budget must go as far in a debug build.
  const std::string fault = Validate(module);
  if (!fault.empty()) InternalError(Concat("invalid IR after ", stage, ": ", fault));
  if (const Properties denied = FindProperties(module) & ~module.properties) {
    InternalError(Concat("broken contract: ", stage, " left ", Describe(denied)));
  }
}

}  // namespace refract::ir
